//===-- ProcessorTest.cpp - Occupancy, against figures worked by hand -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUProcessor.h"
#include "gtest/gtest.h"

using namespace llvm::MyGPU;

namespace {

TEST(ProcessorTest, RegistersLimitWarps) {
  const Processor &CPU = getProcessor("mg100");
  EXPECT_EQ(CPU.getWarpsForRegisters(0), 64U);
  EXPECT_EQ(CPU.getWarpsForRegisters(32), 64U);
  // 33 are granted as 40, and a sub-core holds 12.8 such warps.
  EXPECT_EQ(CPU.getWarpsForRegisters(33), 48U);
  EXPECT_EQ(CPU.getWarpsForRegisters(255), 8U);
  EXPECT_EQ(getProcessor("mg10").getWarpsForRegisters(127), 8U);
}

TEST(ProcessorTest, RegisterBudgetIsTheLargestThatFits) {
  for (const Processor &CPU : getProcessors()) {
    for (unsigned Warps = 1; Warps <= CPU.WarpsPerSM; ++Warps) {
      const unsigned Budget = CPU.getRegistersForWarps(Warps);
      EXPECT_GE(CPU.getWarpsForRegisters(Budget), Warps);
      EXPECT_TRUE(Budget == CPU.RegistersPerThread ||
                  CPU.getWarpsForRegisters(Budget + 1) < Warps);
    }
  }
}

TEST(ProcessorTest, EachResourceLimitsBlocks) {
  const Processor &CPU = getProcessor("mg100");
  EXPECT_EQ(CPU.getResidentBlocks(1, 8, 0), 32U);
  EXPECT_EQ(CPU.getResidentBlocks(65, 8, 0), 21U);
  EXPECT_EQ(CPU.getResidentWarps(65, 8, 0), 63U);
  EXPECT_EQ(CPU.getResidentBlocks(256, 128, 0), 2U);
  EXPECT_EQ(CPU.getResidentBlocks(32, 8, 32 * 1024), 3U);
  // 19,650 bytes would fit five times, but are granted as 19,712.
  EXPECT_EQ(CPU.getResidentBlocks(32, 8, 19650), 4U);

  EXPECT_EQ(CPU.getResidentBlocks(1025, 8, 0), 0U);
  EXPECT_EQ(CPU.getResidentBlocks(1024, 65, 0), 0U);
  EXPECT_EQ(CPU.getResidentBlocks(32, 8, 96 * 1024 + 1), 0U);
}

} // namespace
