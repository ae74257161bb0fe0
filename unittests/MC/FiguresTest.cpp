//===-- FiguresTest.cpp - Figures that override a record ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUFigures.h"
#include "MCTargetDesc/MyGPUMCTargetDesc.h"
#include "MCTargetDesc/MyGPUSubtargetInfo.h"
#include "mygpu/Target.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::MyGPU;

static const Processor &apply(StringRef Base, StringRef Text) {
  return cantFail(applyFigures(Base, {Text, "f.json"}));
}

TEST(Figures, DerivedOnesFollow) {
  const Processor &P = apply("mg100", R"({"L2Latency": 150,
      "TakenBranchLatency": 5, "MemoryInterval": 3, "Cached.Interval": 7})");
  EXPECT_EQ(P.timing(GlobalClass).Latency, 150U);
  EXPECT_EQ(P.timing(BarrierCountClass).Latency, 5U);
  EXPECT_EQ(P.timing(SharedClass).Interval, 3U);
  EXPECT_EQ(P.timing(CachedClass).Interval, 7U);
}

// MemoryInterval follows the width, and the classes follow that in turn.
TEST(Figures, FormulasAgreeWithTableGen) {
  const Processor &Record = getProcessor("mg64");
  const Processor &P =
      apply("mg10", R"({"WarpSize": 64, "HasMaskStack": true})");
  EXPECT_EQ(P.WarpsPerSM, Record.WarpsPerSM);
  for (auto [Own, Expected] : zip_equal(P.Timings, Record.Timings))
    EXPECT_EQ(Own.Interval, Expected.Interval);
}

TEST(Figures, OneSetHasOneName) {
  const StringRef Name = "mg100:L2Latency=150:ALU.Latency=5";
  EXPECT_EQ(apply("", R"({"ALU.Latency": 5, "L2Latency": 150})").Name, Name);
  EXPECT_EQ(apply("mg100:ALU.Latency=5", R"({"L2Latency": 150})").Name, Name);
  EXPECT_EQ(
      getProcessor("mg100:Global.Latency=150:ALU.Latency=5:L2Latency=150").Name,
      Name);
  EXPECT_TRUE(isRecord(apply("mg10", "{}")));
  EXPECT_TRUE(isRecord(apply(Name, R"({"ALU.Latency": 4, "L2Latency": 200})")));

  // The record's own number is an override, if the formula gives another.
  const Processor &Pinned =
      apply("", R"({"L2Latency": 150, "Global.Latency": 200})");
  EXPECT_EQ(Pinned.Name, "mg100:L2Latency=150:Global.Latency=200");
}

TEST(Figures, ReachLLVMsFeaturesAndModel) {
  const Processor &P = apply("mg10", R"({"L2Latency": 77, "Matrix.Latency": 30,
                                         "Matrix.Interval": 16})");
  auto STI = createSubtargetInfo(Triple(mygpu::TargetTriple), P, "");
  EXPECT_EQ(getProcessor(*STI).Name, P.Name);
  EXPECT_TRUE(STI->hasFeature(FeatureMatrix));
  EXPECT_FALSE(STI->hasFeature(FeatureUniform));
  EXPECT_EQ(STI->getSchedModel().LoadLatency, 77U);
}
