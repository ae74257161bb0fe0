//===-- Vectorized.h - Use the host's widest vectors --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Loops over lanes are compiled twice: for any host, and for an x86 with AVX2
/// and FMA. Both versions give the same bits. The target_clones attribute would
/// do this too, but not for templates.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_VECTORIZED_H
#define MYGPU_LIB_SIMULATOR_VECTORIZED_H

#include "llvm/Support/Compiler.h"
#include <cstdlib>

/// For a function given to Vectorized, and for what it calls.
#define MYGPU_INLINE LLVM_ATTRIBUTE_ALWAYS_INLINE

namespace mygpu::sim {

#ifdef __x86_64__
inline bool canUseAVX2() {
  static const bool Answer = __builtin_cpu_supports("avx2") &&
                             __builtin_cpu_supports("fma") &&
                             !std::getenv("MYGPU_NO_AVX2");
  return Answer;
}
#endif

template <auto Function, typename = decltype(Function)> class Vectorized;

template <auto Function, typename Result, typename... Ts>
class Vectorized<Function, Result (*)(Ts...)> {
public:
  /// The best version of Function for this host.
  static auto get() -> Result (*)(Ts...) {
#ifdef __x86_64__
    if (canUseAVX2())
      return withAVX2;
#endif
    return Function;
  }

private:
#ifdef __x86_64__
  [[gnu::target("avx2,fma")]] static Result withAVX2(Ts... Arguments) {
    return Function(Arguments...);
  }
#endif
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_VECTORIZED_H
