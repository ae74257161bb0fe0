//===-- Suffixes.h - The parts of a mnemonic, as types ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mygpu-tblgen turns `isetp.lt.s32` into `isetp<Lt, S32>`. These are the
/// suffixes that several families of instructions share.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_SEMANTICS_SUFFIXES_H
#define MYGPU_LIB_SIMULATOR_SEMANTICS_SUFFIXES_H

#include "../Numerics.h"
#include <array>
#include <functional>

namespace mygpu::sim::semantics {

using U8 = uint8_t;
using U16 = uint16_t;
using U32 = uint32_t;
using U64 = uint64_t;
using S8 = int8_t;
using S16 = int16_t;
using S32 = int32_t;
using S64 = int64_t;
using B8 = U8;
using B16 = U16;
using B32 = U32;
using B64 = U64;
using B128 = std::array<U32, 4>;
using F16 = Half;
using Bf16 = BFloat;
using F32 = float;
using F64 = double;

/// Two f16 in one register.
struct F16x2 {
  U32 Bits;

  F16 low() const { return F16::fromBits(Bits); }
  F16 high() const { return F16::fromBits(Bits >> 16); }
};

/// The two results of an instruction that sets a register and a predicate.
struct WithCarry {
  U32 Value;
  bool Carry;
};

/// The predicate without which a chained comparison is false.
struct Precondition {
  bool Holds;
};

using Eq = std::equal_to<>;
using Lt = std::less<>;
using Le = std::less_equal<>;
using Gt = std::greater<>;
using Ge = std::greater_equal<>;

/// Unlike !=, this is false for a NaN.
struct Ne {
  template <typename T> bool operator()(T A, T B) const {
    return A < B || A > B;
  }
};

template <typename Condition> struct Not {
  template <typename T> bool operator()(T A, T B) const {
    return !Condition()(A, B);
  }
};

struct Nan {
  template <typename T> bool operator()(T A, T B) const {
    return std::isunordered(A, B);
  }
};

using Num = Not<Nan>;
using Equ = Not<Ne>;
using Neu = Not<Eq>;
using Ltu = Not<Ge>;
using Leu = Not<Gt>;
using Gtu = Not<Le>;
using Geu = Not<Lt>;

} // namespace mygpu::sim::semantics

#endif // MYGPU_LIB_SIMULATOR_SEMANTICS_SUFFIXES_H
