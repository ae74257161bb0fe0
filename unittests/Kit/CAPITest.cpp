//===-- CAPITest.cpp - The C API, and the C++ over it ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/Kit.h"
#include "gtest/gtest.h"
#include <atomic>
#include <cstring>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace mygpu::kit;

static constexpr char Source[] = R"(
#include "step.h"
typedef struct { int base; char step; } Ramp;
constant int table[2] = {5, 6};
kernel void ramp(global int *out, Ramp r, local int *scratch) {
  int i = get_local_id(0);
  scratch[i] = r.base + i * r.step * STEP + get_work_dim();
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = scratch[3 - i];
}
kernel void look(global int *out) { *out = table[*out]; }
kernel void spin(volatile global int *flag) { while (!*flag); })";

struct Ramp {
  int Base;
  char Step;
};

static Object build(const CompileOptions &Options = {}) {
  Compilation Built = compile(
      {{"k.cl", MyGPULanguageOpenCL, Source},
       {"step.h", MyGPULanguageHeader, "#ifndef STEP\n#define STEP 1\n#endif"}},
      Options);
  EXPECT_TRUE(Built) << Built.message();
  return *Object::read(Built.output());
}

static void expectFailure(const Status &Outcome, MyGPUStatus Code,
                          const char *Text) {
  EXPECT_EQ(Outcome.code(), Code) << Text;
  EXPECT_NE(Outcome.message().find(Text), std::string::npos)
      << Outcome.message();
}

TEST(CAPI, DescribesKernels) {
  CompileOptions Options;
  Options.Processor = "mg10";
  Options.MaxRegisters = 16;
  Object Code = build(Options);
  EXPECT_STREQ(Code.processor(), "mg10");
  ASSERT_EQ(Code.kernels().size(), 3u);

  MyGPUKernel Kernel = Code.kernels()[0];
  EXPECT_STREQ(Kernel.Name, "ramp");
  EXPECT_EQ(Kernel.Descriptor->Version, MYGPU_FORMAT_VERSION);
  EXPECT_GT(Kernel.Descriptor->Registers, 0);
  EXPECT_LE(Kernel.Descriptor->Registers, 16);
  ASSERT_EQ(Kernel.NumArguments, 3u);
  EXPECT_EQ(Kernel.Arguments[0]->Kind, MyGPUGlobalArgument);
  EXPECT_EQ(Kernel.Arguments[1]->Kind, MyGPUBytesArgument);
  EXPECT_EQ(Kernel.Arguments[1]->Size, sizeof(Ramp));
  EXPECT_EQ(Kernel.Arguments[2]->Kind, MyGPUSharedArgument);
}

TEST(CAPI, KeepsSetsOfFiguresApart) {
  const char *Slow = *applyFigures("mg10", R"({"ALU.Latency": 9})");
  const char *Fast = *applyFigures("mg10", R"({"DRAMLatency": 90})");
  EXPECT_STREQ(Slow, "mg10:ALU.Latency=9");
  CompileOptions Options;
  Options.Processor = Slow;
  const Object ForSlow = build(Options);
  Options.Processor = Fast;
  const Object ForFast = build(Options);
  EXPECT_STREQ(ForSlow.processor(), Slow);
  EXPECT_STREQ(ForFast.processor(), Fast);

  EXPECT_TRUE(Device::create(Fast)->load(ForSlow));
  expectFailure(Device::create(Slow)->load(ForFast), MyGPURefused,
                "relies on ALU.Latency = 6, but the device has 9");
  expectFailure(applyFigures(nullptr, R"({"SubCores": 0})"), MyGPURefused,
                "figures: SubCores: expected a whole number from 1 to 16");
  expectFailure(applyFigures(nullptr, {}), MyGPURefused, "not JSON");
}

TEST(CAPI, LaunchesOnEveryProcessor) {
  size_t Index = 0;
  for (; const char *Name = MyGPUGetProcessorName(Index); ++Index) {
    CompileOptions How;
    How.Processor = Name;
    How.OptLevel = Index ? MyGPUOptO0 : MyGPUOptO3;
    How.FrontendOptions = {"-DSTEP=10"};
    // The handles that are dropped here live on in those that need them.
    Device GPU = *Device::create(Name);
    Module Loaded = *GPU.load(build(How));
    Buffer Out = *GPU.allocate(16);
    GPU = *Device::create();

    LaunchOptions Options;
    Options.Block = {4, 1, 1};
    Options.Timed = true;
    auto Report =
        Loaded.launch("ramp", Options, {Out, Ramp{100, 2}, SharedMemory{16}});
    ASSERT_TRUE(Report) << Report.message();
    EXPECT_GT(Report->Cycles, Report->WarpInstructions);
    std::array<int, 4> Found;
    ASSERT_TRUE(Out.read(Found.data(), sizeof Found));
    EXPECT_EQ(Found, (std::array{161, 141, 121, 101}));
  }
  EXPECT_GE(Index, 2u);
}

TEST(CAPI, LinksObjects) {
  CompileOptions ForLinker;
  ForLinker.Output = MyGPUOutputRelocatable;
  Compilation Callee = compile(
      {{"f.cl", MyGPULanguageOpenCL, "int f(void) { return 42; }"}}, ForLinker);
  ASSERT_TRUE(Callee) << Callee.message();
  Compilation Linked =
      compile({{"k.cl", MyGPULanguageOpenCL,
                "int f(void); kernel void k(global int *p) { *p = f(); }"},
               {"f.o", MyGPULanguageObject, Callee.output()}});
  ASSERT_TRUE(Linked) << Linked.message();

  Device GPU = *Device::create();
  Buffer Out = *GPU.allocate(sizeof(int));
  Module Loaded = *GPU.load(*Object::read(Linked.output()));
  ASSERT_TRUE(Loaded.launch("k", {}, {Out}));
  int Found = 0;
  ASSERT_TRUE(Out.read(&Found, sizeof Found));
  EXPECT_EQ(Found, 42);
}

TEST(CAPI, ReachesVariables) {
  Device GPU = *Device::create();
  Compilation Built =
      compile({{"k.cu", MyGPULanguageCUDA,
                "__device__ int total = 3;"
                "extern \"C\" __global__ void add(int n) { total += n; }"}});
  Module Loaded = *GPU.load(*Object::read(Built.output()));
  uint64_t Address, Size;
  ASSERT_TRUE(
      Status(MyGPUFindVariable(Loaded.get(), "total", &Address, &Size)));
  EXPECT_EQ(Size, 4u);
  expectFailure(MyGPUFree(GPU.get(), Address), MyGPURefused, "nothing is");
  ASSERT_TRUE(Loaded.launch("add", {}, {4}));
  int Total;
  ASSERT_TRUE(Status(MyGPUCopyFromDevice(GPU.get(), &Total, Address, 4)));
  EXPECT_EQ(Total, 7);
  expectFailure(MyGPUFindVariable(Loaded.get(), "add", &Address, nullptr),
                MyGPURefused, "no variable 'add'");
}

TEST(CAPI, GivesDiagnostics) {
  Compilation Built =
      compile({{"k.cl", MyGPULanguageOpenCL, "void f() {}\nvoid f() {}"}});
  expectFailure(Built, MyGPUCompileFailed, "k.cl:2:6: error: redefinition");
  EXPECT_EQ(Built.output(), "");
  std::vector<MyGPUDiagnostic> Found = Built.diagnostics();
  ASSERT_EQ(Found.size(), 2u);
  EXPECT_EQ(Found[0].Severity, MyGPUSeverityError);
  EXPECT_STREQ(Found[0].File, "k.cl");
  EXPECT_EQ(Found[0].Line, 2u);
  EXPECT_EQ(Found[0].Column, 6u);
  EXPECT_STREQ(Found[0].Message, "redefinition of 'f'");
  EXPECT_EQ(Found[1].Severity, MyGPUSeverityNote);

  CompileOptions Options;
  Options.MaxRegisters = 3;
  expectFailure(compile({{"k.ll", MyGPULanguageIR, ""}}, Options),
                MyGPUCompileFailed, "from 16 up");
}

TEST(CAPI, RefusesAndGoesOn) {
  expectFailure(Object::read("oops"), MyGPUInvalidObject, "code object");
  expectFailure(Object::read({}), MyGPUInvalidObject, "code object");
  expectFailure(Device::create("mg1"), MyGPURefused, "mg1");
  Object Code = build();
  expectFailure(Device::create("mg10")->load(Code), MyGPURefused, "mg100");

  Device GPU = *Device::create();
  Module Loaded = *GPU.load(Code);
  Buffer Out = *GPU.allocate(4);
  EXPECT_EQ(GPU.allocate(UINT64_MAX).code(), MyGPURefused);
  int Word = 1;
  expectFailure(Out.write(&Word, 4, 1), MyGPURefused, "not all device memory");
  expectFailure(Loaded.launch("none", {}, {}), MyGPURefused, "ramp");
  expectFailure(Loaded.launch("look", {}, {}), MyGPURefused, "argument");
  expectFailure(Loaded.launch("look", {}, {1}), MyGPURefused, "argument");
  EXPECT_EQ(Loaded.launch("look", {{0, 1, 1}}, {Out}).code(), MyGPURefused);
  EXPECT_EQ(
      Loaded.launch("ramp", {}, {Out, Ramp{}, SharedMemory{SIZE_MAX}}).code(),
      MyGPURefused);
  expectFailure(Loaded.launch("look", {}, {uint64_t(8)}), MyGPUKernelFault,
                "look");
  LaunchOptions Bounded;
  Bounded.InstructionLimit = 1000;
  expectFailure(Loaded.launch("spin", Bounded, {Out}), MyGPUKernelFault,
                "1000");

  ASSERT_TRUE(Out.write(&Word, 4));
  ASSERT_TRUE(Loaded.launch("look", {}, {Out}));
  ASSERT_TRUE(Out.read(&Word, 4));
  EXPECT_EQ(Word, 6);
}

TEST(CAPI, RefusesWhatAFailureLeft) {
  Device None = *Device::create("mg1");
  Object Empty = *Object::read("");
  EXPECT_TRUE(Empty.kernels().empty());
  EXPECT_EQ(None.allocate(4).code(), MyGPUInvalidCall);
  EXPECT_EQ(None.allocate(4)->write("", 1).code(), MyGPUInvalidCall);
  EXPECT_EQ(None.load(Empty)->launch("k", {}, {}).code(), MyGPUInvalidCall);

  MyGPUCompilationRef Built;
  EXPECT_EQ(MyGPUCompile(nullptr, 0, nullptr, nullptr), MyGPUInvalidCall);
  EXPECT_EQ(MyGPUCompile(nullptr, 1, nullptr, &Built), MyGPUInvalidCall);
  for (MyGPUInput Bad : {MyGPUInput{}, MyGPUInput{sizeof(MyGPUInput), 99},
                         MyGPUInput{sizeof(MyGPUInput), MyGPULanguageHeader},
                         MyGPUInput{sizeof(MyGPUInput), 0, "k", nullptr, 1}}) {
    EXPECT_EQ(MyGPUCompile(&Bad, 1, nullptr, &Built), MyGPUInvalidCall);
    EXPECT_EQ(Built, nullptr);
  }
  EXPECT_STREQ(MyGPUGetLog(Built), "");
  EXPECT_EQ(MyGPUGetDiagnostic(Built, 0), nullptr);
}

/// Programs that were built against version 1 hold these numbers.
TEST(CAPI, KeepsTheLayoutOfVersion1) {
  using Numbers = std::vector<size_t>;
#define AT(Field) offsetof(Struct, Field)
#define EXPECT_LAYOUT(Name, Expected, ...)                                     \
  {                                                                            \
    using Struct = Name;                                                       \
    EXPECT_EQ((Numbers{__VA_ARGS__}), Expected) << #Name;                      \
  }
  EXPECT_LAYOUT(MyGPUInput, Numbers({4, 8, 16, 24}), AT(Language), AT(Name),
                AT(Data), AT(Size));
  EXPECT_LAYOUT(MyGPUCompileOptions, Numbers({4, 8, 12, 16, 20, 24, 32, 40}),
                AT(Output), AT(OptLevel), AT(LineTables), AT(MaxRegisters),
                AT(DynamicStackBytes), AT(Processor), AT(FrontendOptions),
                AT(LLVMOptions));
  EXPECT_LAYOUT(MyGPUDiagnostic, Numbers({4, 8, 12, 16, 24}), AT(Severity),
                AT(Line), AT(Column), AT(File), AT(Message));
  EXPECT_LAYOUT(MyGPUKernel, Numbers({4, 8, 16, 24}), AT(NumArguments),
                AT(Name), AT(Descriptor), AT(Arguments));
  EXPECT_LAYOUT(MyGPUArgument, Numbers({0, 4, 8, 12}), AT(Kind), AT(Offset),
                AT(Size), AT(Alignment));
  EXPECT_LAYOUT(MyGPUValue, Numbers({8, 16}), AT(Data), AT(Size));
  EXPECT_LAYOUT(MyGPULaunchOptions, Numbers({4, 16, 28, 32, 40, 48}), AT(Grid),
                AT(Block), AT(Timed), AT(DynamicSharedBytes), AT(StackBytes),
                AT(InstructionLimit));
  EXPECT_LAYOUT(MyGPULaunchReport, Numbers({4, 8, 16, 24}), AT(WarpsPerSM),
                AT(WarpInstructions), AT(Cycles), AT(DRAMBytes));
}

TEST(CAPI, TakesTheStructsOfALaterVersion) {
  struct Later {
    MyGPUInput Known;
    uint64_t Added;
  };
  auto Unit = [](const char *Text) {
    return Later{{sizeof(Later), MyGPULanguageIR, "k", Text, strlen(Text)}, 0};
  };
  Later Inputs[] = {Unit("@first = global i32 1"),
                    Unit("@second = global i32 2")};
  MyGPUCompileOptions Options = {sizeof Options, MyGPUOutputTextualIR};
  MyGPUCompilationRef Ref;
  MyGPUStatus Code = MyGPUCompile(&Inputs[0].Known, 2, &Options, &Ref);
  EXPECT_NE(Compilation(Code, Ref).output().find("@second"), std::string::npos);

  Inputs[1].Added = 1;
  expectFailure(MyGPUCompile(&Inputs[0].Known, 2, &Options, &Ref),
                MyGPUInvalidCall, "later version");
}

TEST(CAPI, AForkedChildNeverWaitsForItsParentsThread) {
  Device GPU = *Device::create();
  Module Loaded = *GPU.load(build());
  Buffer Flag = *GPU.allocate(4);
  auto AskChild = [&] {
    int Value;
    if (!fork())
      _exit(MyGPUCopyFromDevice(GPU.get(), &Value, Flag.address(), 4));
    wait(&Value);
    return WEXITSTATUS(Value);
  };
  EXPECT_EQ(AskChild(), MyGPUSuccess);

  std::atomic<bool> IsDone = false;
  std::thread Busy([&] {
    LaunchOptions Options;
    Options.InstructionLimit = 100000;
    while (!IsDone)
      EXPECT_FALSE(Loaded.launch("spin", Options, {Flag}));
  });
  int Status;
  while ((Status = AskChild()) == MyGPUSuccess) {
  }
  EXPECT_EQ(Status, MyGPURefused);
  IsDone = true;
  Busy.join();
}

TEST(CAPI, SharesADeviceBetweenThreads) {
  Device GPU = *Device::create();
  std::vector<std::thread> Threads;
  Threads.reserve(4);
  for (int Step = 0; Step < 4; ++Step)
    Threads.emplace_back([=] {
      CompileOptions How;
      How.FrontendOptions = {"-DSTEP=" + std::to_string(Step)};
      Buffer Out = *GPU.allocate(16);
      EXPECT_TRUE(GPU.load(build(How))
                      ->launch("ramp", {{1, 1, 1}, {4, 1, 1}},
                               {Out, Ramp{0, 1}, SharedMemory{16}}));
      int First;
      EXPECT_TRUE(Out.read(&First, 4));
      EXPECT_EQ(First, 3 * Step + 1);
    });
  for (std::thread &Thread : Threads)
    Thread.join();
}
