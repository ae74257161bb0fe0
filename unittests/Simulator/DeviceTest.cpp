//===-- DeviceTest.cpp - The simulator as a runtime uses it -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/Simulator.h"
#include "llvm/Support/Endian.h"
#include "gtest/gtest.h"
#include <cfenv>

using namespace llvm;
using namespace mygpu;

static CodeObject readKernels() {
  return cantFail(CodeObject::readFile(KERNELS_PATH));
}

template <typename T> static std::string errorOf(Expected<T> Result) {
  return Result ? "" : toString(Result.takeError());
}

namespace {

class DeviceTest : public testing::Test {
protected:
  Expected<LaunchReport> add(uint64_t Address, float Value,
                             const RunOptions &Options = {}) {
    LaunchConfig Config;
    Config.Arguments = {Argument::integer(Address, 8),
                        Argument::integer(bit_cast<uint32_t>(Value), 4)};
    return GPU->launch(*Loaded, cantFail(Loaded->object().findKernel("add")),
                       Config, Options);
  }

  uint32_t wordAt(uint64_t Address) {
    return support::endian::read32le(cantFail(GPU->view(Address, 4)).data());
  }

  uint32_t countLaunches() {
    ArrayRef<Symbol> Symbols = Loaded->object().symbols();
    return wordAt(Loaded->addressOf(*find_if(
        Symbols, [](const Symbol &S) { return S.Name == "launches"; })));
  }

  Expected<uint64_t> map(float &Value) {
    return GPU->map({reinterpret_cast<uint8_t *>(&Value), sizeof(Value)});
  }

  std::unique_ptr<Device> GPU = cantFail(Device::create("mg100"));
  const mygpu::Module *Loaded = &cantFail(GPU->load(readKernels()));
};

TEST_F(DeviceTest, MemoryOutlastsLaunchesButCachesDoNot) {
  uint64_t Address = cantFail(GPU->allocate(4));
  RunOptions Timed;
  Timed.Timed = true;
  TimingReport First = *cantFail(add(Address, 1, Timed)).Timing;
  TimingReport Second = *cantFail(add(Address, 2, Timed)).Timing;
  EXPECT_EQ(bit_cast<float>(wordAt(Address)), 3);
  EXPECT_EQ(countLaunches(), 2U);
  EXPECT_EQ(First.Cycles, Second.Cycles);
  EXPECT_EQ(First.DRAMBytes, Second.DRAMBytes);
}

TEST_F(DeviceTest, EachModuleHasItsOwnVariables) {
  uint64_t Address = cantFail(GPU->allocate(4));
  cantFail(add(Address, 1));
  const mygpu::Module *First =
      std::exchange(Loaded, &cantFail(GPU->load(readKernels())));
  EXPECT_EQ(countLaunches(), 0U);
  GPU->unload(*First);
  cantFail(add(Address, 1));
  EXPECT_EQ(countLaunches(), 1U);
}

TEST_F(DeviceTest, KernelsReachMappedHostMemory) {
  float Value = 1;
  uint64_t Address = cantFail(map(Value));
  EXPECT_EQ(Address, reinterpret_cast<uintptr_t>(&Value));
  EXPECT_NE(errorOf(map(Value)).find("overlaps"), std::string::npos);
  cantFail(add(Address, 2));
  EXPECT_EQ(Value, 3);
}

TEST_F(DeviceTest, ADanglingPointerFaultsAndTheDeviceGoesOn) {
  uint64_t Stale = cantFail(GPU->allocate(4));
  cantFail(GPU->release(Stale));
  uint64_t Fresh = cantFail(GPU->allocate(4));

  std::string Instruction;
  handleAllErrors(add(Stale, 1).takeError(), [&](const KernelFault &Fault) {
    Instruction = Fault.Instruction.Text;
  });
  EXPECT_TRUE(StringRef(Instruction).starts_with("atomg.add.f32"));
  EXPECT_EQ(errorOf(add(Fresh, 1)), "");
}

TEST_F(DeviceTest, AWaitThatTheHostCouldEndIsNoDeadlock) {
  float Flag = 0;
  LaunchConfig Config;
  Config.Block = {2, 1, 1};
  Config.Arguments = {Argument::integer(cantFail(map(Flag)), 8)};
  const Kernel &Spin = cantFail(Loaded->object().findKernel("spin"));

  RunOptions Options;
  Options.IsAlone = [&](const PausedLaunch &Asker) {
    EndlessWait Wait = Asker.Examine().value_or(EndlessWait());
    EXPECT_FALSE(Wait.ChangesMemory);
    EXPECT_EQ(Wait.HostBytes,
              std::vector{reinterpret_cast<const uint8_t *>(&Flag)});
    return true;
  };
  EXPECT_NE(
      errorOf(GPU->launch(*Loaded, Spin, Config, Options)).find("deadlock"),
      std::string::npos);

  // The last write may come just before the answer.
  Options.IsAlone = [&](const PausedLaunch &) {
    Flag = 1;
    return true;
  };
  EXPECT_EQ(errorOf(GPU->launch(*Loaded, Spin, Config, Options)), "");

  Flag = 0;
  Options.IsAlone = [](const PausedLaunch &) { return false; };
  Options.OnProgress = [&](const LaunchProgress &) { Flag = 1; };
  EXPECT_EQ(errorOf(GPU->launch(*Loaded, Spin, Config, Options)), "");
}

TEST_F(DeviceTest, TheCallersRoundingModeIsIgnoredAndKept) {
  float Value = 1;
  uint64_t Address = cantFail(map(Value));
  std::fesetround(FE_UPWARD);
  cantFail(add(Address, 0x1p-30F));
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(Value, 1);
}

TEST_F(DeviceTest, ABufferBeyondTheHostsMemoryIsRefusedByItsSize) {
  for (uint64_t Size : {uint64_t(1) << 60, UINT64_MAX})
    EXPECT_EQ(errorOf(GPU->allocate(Size)), "the host has no room for " +
                                                std::to_string(Size) +
                                                " bytes of device memory");
  EXPECT_EQ(errorOf(add(cantFail(GPU->allocate(4)), 1)), "");
}

TEST_F(DeviceTest, MisuseIsAnError) {
  uint64_t Address = cantFail(GPU->allocate(4));
  EXPECT_NE(errorOf(GPU->view(Address + 1, 4)), "");
  EXPECT_NE(toString(GPU->release(Address + 1)), "");
  EXPECT_NE(errorOf(Device::create("mg1")), "");
  EXPECT_EQ(errorOf(cantFail(Device::create("mg10"))->load(readKernels())),
            "the code object is for mg100, but the device is mg10");

  const Kernel &Entry = cantFail(Loaded->object().findKernel("add"));
  LaunchConfig Config;
  auto Launch = [&] { return errorOf(GPU->launch(*Loaded, Entry, Config)); };
  EXPECT_EQ(Launch(), "cannot launch 'add': it takes 2 arguments, not 0");
  Config.Arguments = {Argument::integer(0, 4), Argument::integer(0, 4)};
  EXPECT_EQ(Launch(),
            "cannot launch 'add': argument 1 must have 8 bytes, not 4");
  Config.Arguments[0] = Argument::shared(4);
  EXPECT_EQ(Launch(),
            "cannot launch 'add': argument 1 must not be shared memory");
  Config.Grid[1] = 0;
  EXPECT_EQ(Launch(), "cannot launch 'add': the grid has a size of 0");
}

} // namespace
