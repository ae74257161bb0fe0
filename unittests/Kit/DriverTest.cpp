//===-- DriverTest.cpp - Compiling in memory ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/Driver.h"
#include "mygpu/Simulator.h"
#include "llvm/Support/Endian.h"
#include "gtest/gtest.h"
#include <random>
#include <sys/wait.h>
#include <thread>

using namespace llvm;
using namespace mygpu;

static Input storeOf(const std::string &Value, const std::string &Before = "") {
  return {"k.cl", Language::OpenCL,
          Before + "kernel void k(global int *out) { *out = " + Value + "; }"};
}

/// What the kernel k stores.
static int run(const CompileResult &Result) {
  EXPECT_TRUE(Result.Succeeded) << Result.Log;
  if (!Result.Succeeded)
    return -1;
  std::unique_ptr<Device> GPU = cantFail(Device::create(DefaultProcessor));
  const mygpu::Module &Loaded = cantFail(GPU->load(
      cantFail(CodeObject::read(MemoryBufferRef(Result.Output, "k")))));
  uint64_t Address = cantFail(GPU->allocate(4));
  LaunchConfig Config;
  Config.Arguments = {mygpu::Argument::integer(Address, 8)};
  cantFail(
      GPU->launch(Loaded, cantFail(Loaded.object().findKernel("k")), Config));
  return support::endian::read32le(cantFail(GPU->view(Address, 4)).data());
}

static void expectError(const CompileResult &Result, StringRef File,
                        unsigned Line, unsigned Column, StringRef Message) {
  EXPECT_FALSE(Result.Succeeded);
  EXPECT_EQ(Result.Output, "");
  ASSERT_EQ(Result.Diagnostics.size(), 1u) << Result.Log;
  const Diagnostic &Found = Result.Diagnostics.front();
  EXPECT_EQ(Found.Severity, Diagnostic::Error);
  EXPECT_EQ(Found.File, File);
  EXPECT_EQ(Found.Line, Line);
  EXPECT_EQ(Found.Column, Column);
  EXPECT_TRUE(StringRef(Found.Message).contains(Message)) << Found.Message;
  EXPECT_TRUE(StringRef(Result.Log).contains(Message)) << Result.Log;
}

TEST(Driver, CompilesEachLanguage) {
  EXPECT_EQ(run(compile(storeOf("hadd(*out + 10, 20)"))), 15);
  for (Language Lang : {Language::CUDA, Language::HIP})
    EXPECT_EQ(run(compile(Input{"", Lang,
                                "extern \"C\" __global__ void k(int *out) "
                                "{ *out = warpSize; }"})),
              32);

  for (auto [Kind, Lang] : {std::pair(OutputKind::Assembly, Language::Assembly),
                            std::pair(OutputKind::Bitcode, Language::IR),
                            std::pair(OutputKind::TextualIR, Language::IR)}) {
    CompileOptions Options;
    Options.Output = Kind;
    EXPECT_EQ(
        run(compile(Input{"-", Lang, compile(storeOf("7"), Options).Output})),
        7);
  }
}

TEST(Driver, TakesAnyName) {
  for (const char *Name : {"", "-", "-o", "no/such folder/k", "."}) {
    Input Source = storeOf("3");
    Source.Name = Name;
    EXPECT_EQ(run(compile(Source)), 3) << Name;
  }
}

TEST(Driver, FindsHeadersInMemory) {
  CompileOptions Options;
  Options.Headers = {{"a/first.h", "#include \"second.h\"\n#include <top.h>"},
                     {"a/second.h", "#define X 4"},
                     {"top.h", "#define Y 5"},
                     {"top.h", "#define Y 6"},
                     {"bad.h", "\n  oops x;"}};
  Input Source = storeOf("X * Y", "#include \"a/first.h\"\n");
  Source.Name = "elsewhere/k.cl";
  EXPECT_EQ(run(compile(Source, Options)), 20);
  expectError(compile(storeOf("0", "#include \"bad.h\"\n"), Options), "bad.h",
              2, 3, "unknown type name 'oops'");
}

TEST(Driver, LinksUnlinkedBitcode) {
  CompileOptions Options;
  Options.Output = OutputKind::UnlinkedBitcode;
  auto Unlinked = [&](ArrayRef<Input> Inputs) {
    return Input{"unit", Language::IR, compile(Inputs, Options).Output};
  };
  Input Caller = Unlinked(storeOf("f(3)", "int f(int);"));
  Input Library = Unlinked(
      {Unlinked(Input{"f", Language::OpenCL,
                      "int g(int); int f(int x) { return g(x) + 1; }"}),
       Input{"g", Language::OpenCL, "int g(int x) { return max(x, 8); }"}});
  EXPECT_EQ(run(compile({Caller, Library})), 9);
  expectError(compile(Caller), "unit", 0, 0, "undefined function 'f'");
}

TEST(Driver, GivesDiagnosticsAsData) {
  expectError(compile(storeOf("\n oops")), "k.cl", 2, 2, "undeclared");
  expectError(compile(Input{"k.ll", Language::IR, "\n  oops"}), "k.ll", 2, 3,
              "expected top-level entity");
  expectError(compile(Input{"k.s", Language::Assembly, "exit\n oops"}), "k.s",
              2, 2, "oops");
  expectError(compile({}), "", 0, 0, "no input");

  CompileOptions Options;
  Options.LineTables = true;
  expectError(compile(storeOf("\n f()", "int f(void);"), Options), "k.cl", 2, 2,
              "undefined function 'f'");
  Options.FrontendOptions = {"--no-such-option"};
  expectError(compile(storeOf("1"), Options), "", 0, 0, "--no-such-option");

  CompileResult Warned = compile(storeOf("1", "#warning careful\n"));
  EXPECT_EQ(run(Warned), 1);
  ASSERT_EQ(Warned.Diagnostics.size(), 1u);
  EXPECT_EQ(Warned.Diagnostics[0].Severity, Diagnostic::Warning);
  EXPECT_EQ(Warned.Diagnostics[0].Message, "careful");
}

TEST(Driver, OutlivesWhatEndsLLVM) {
  testing::internal::CaptureStderr();
  CompileOptions Options;
  Options.LLVMOptions = {"-mygpu-max-registers=3"};
  expectError(compile(storeOf("1"), Options), "k.cl", 0, 0, "at least 16");
  Options.LLVMOptions = {"-version"};
  EXPECT_FALSE(compile(storeOf("1"), Options).Succeeded);
  expectError(compile(storeOf("1", "#pragma clang __debug llvm_fatal_error\n")),
              "k.cl", 0, 0, "internal fault of the compiler");
  EXPECT_EQ(run(compile(storeOf("2"))), 2);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Driver, OutlivesCorruptBitcode) {
  CompileOptions Options;
  Options.Output = OutputKind::UnlinkedBitcode;
  const std::string Good = compile(storeOf("*out * 3"), Options).Output;
  ASSERT_NE(Good, "");

  testing::internal::CaptureStderr();
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  unsigned Refused = 0;
  for (unsigned Try = 0; Try < 60; ++Try) {
    Input Bad = {"bad.bc", Language::IR, Good};
    for (unsigned Flip = 0; Flip < 3; ++Flip)
      Bad.Contents[Random() % Good.size()] ^=
          static_cast<char>(1 << Random() % 8);
    CompileResult Result = compile(Bad, Options);
    Refused += !Result.Succeeded;
    EXPECT_NE(Result.Succeeded,
              any_of(Result.Diagnostics, [](const Diagnostic &Found) {
                return Found.Severity == Diagnostic::Error;
              }));
  }
  EXPECT_GT(Refused, 10u);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Driver, ServesThreadsAndChildren) {
  std::vector<std::thread> Threads;
  for (int Value : seq(8))
    Threads.emplace_back([Value] {
      EXPECT_EQ(run(compile(storeOf(std::to_string(Value)))), Value);
    });
  for (std::thread &Thread : Threads)
    Thread.join();

  pid_t Child = fork();
  if (!Child)
    _exit(run(compile(storeOf("42"))));
  EXPECT_EQ(run(compile(storeOf("43"))), 43);
  int Status = 0;
  EXPECT_EQ(wait(&Status), Child);
  EXPECT_EQ(WEXITSTATUS(Status), 42);
  EXPECT_EQ(wait(&Status), -1) << "the server is not our child";
}

TEST(Driver, OutlivesTheLossOfItsSocket) {
  EXPECT_EXIT(
      {
        compile(storeOf("1"));
        closefrom(3);
        _exit(run(compile(storeOf("5"))));
      },
      testing::ExitedWithCode(5), "");
}
