//===-- ArithmeticCounter.cpp - Work done, for the roofline ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ArithmeticCounter.h"
#include "../Semantics/Warp.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

using Kind = ArithmeticCounter::Kind;

namespace {
struct Work {
  Kind Of;
  /// In one lane: what it does, and what the best of its kind does.
  unsigned Operations;
  unsigned Most = Operations;
};
} // namespace

static std::optional<Work> workOf(const Instruction &I) {
  using namespace MyGPU;
  using Shape = semantics::M16n8k16;
  switch (I.Opcode) {
  case FADD:
  case FMUL:
    return Work{Kind::F32, 1, 2};
  case FFMA:
    return Work{Kind::F32, 2};
  case DADD:
  case DMUL:
    return Work{Kind::F64, 1, 2};
  case DFMA:
    return Work{Kind::F64, 2};
  case HADD2:
  case HMUL2:
    return Work{Kind::F16, 2, 4};
  case HFMA2:
    return Work{Kind::F16, 4};
  case DP4A_S8_S8:
  case DP4A_S8_U8:
  case DP4A_U8_S8:
  case DP4A_U8_U8:
    return Work{Kind::Int8, 8};
  default:
    break;
  }
  if (I.Unit == MatrixPipe)
    return Work{Kind::Matrix, 2 * Shape::Rows * Shape::Columns * Shape::Depth /
                                  Shape::NumLanes};
  if (I.Unit == ALUPipe && I.Interval)
    return Work{Kind::Other, 1};
  return std::nullopt;
}

void ArithmeticCounter::add(const Instruction &I, LaneMask Active) {
  std::optional<Work> Did = workOf(I);
  if (!Did)
    return;
  Count &Total = Counts[Did->Of];
  Total.Operations += uint64_t(Did->Operations) * popcount(Active);
  Total.Peak = std::max(Total.Peak, double(Did->Most) * WarpSize / I.Interval);
}

std::vector<ArithmeticLoad> ArithmeticCounter::loads(unsigned SubCores) const {
  static const EnumeratedArray<StringRef, Kind> Names = {
      "matrix", "f64", "f32", "f16", "int8", "ALU"};
  std::vector<ArithmeticLoad> Loads;
  for (auto [Name, Total] : zip_equal(Names, Counts))
    if (Total.Operations)
      Loads.push_back(
          {Name.str(), Total.Operations, uint64_t(Total.Peak * SubCores)});
  return Loads;
}
