//===-- Compile.cpp - hiprtc, which compiles as a program runs ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A program's code is an ordinary code object. Threads may compile different
/// programs at once, since nothing here holds the runtime's lock for long.
///
//===----------------------------------------------------------------------===//

#include "Context.h"
#include "Core/CodeCache.h"
#include "Driver/Options.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include <hip/hiprtc.h>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::options;

// NOLINTNEXTLINE(bugprone-reserved-identifier)
struct _hiprtcProgram {
  Input Source;
  std::vector<Header> Headers;
  /// The symbol that each name expression stands for, once that is known.
  std::map<std::string, std::string> Names;
  std::string Log;
  /// Empty until it has compiled.
  std::string Code;
};

/// Of the variable that holds the address of a name expression.
static std::string getHolderName(size_t Number) {
  return "__hiprtc_name" + std::to_string(Number);
}

static Error readOption(const opt::Arg &A, CompileOptions &Options) {
  switch (A.getOption().getID()) {
  case OPT_D:
  case OPT_U:
  case OPT_I:
  case OPT_isystem:
  case OPT_pre_include:
  case OPT_std:
  case OPT_W:
  case OPT_w:
  case OPT_f:
  case OPT_ffast_math:
  case OPT_ffp_contract:
    renderOption(A, Options.FrontendOptions);
    return Error::success();
  case OPT_arch:
  case OPT_offload_arch:
  case OPT_mcpu:
    // A vendor's architecture stands for the device.
    if (MyGPU::lookupProcessor(A.getValue()))
      Options.Processor = A.getValue();
    return Error::success();
  // readCodeGenOptions has seen to these.
  case OPT_O:
  case OPT_g:
  case OPT_g1:
  case OPT_g0:
  case OPT_mllvm:
  case OPT_max_registers:
  case OPT_dynamic_stack:
    return Error::success();
  case OPT_INPUT:
    return createStringError(Twine("unknown option '") + A.getValue() + "'");
  default:
    return createStringError("hiprtc does not take '" + getWrittenName(A) +
                             "'");
  }
}

static Error readOptions(ArrayRef<const char *> Words,
                         CompileOptions &Options) {
  Expected<opt::InputArgList> Args = parseOptions(Words, opt::DefaultVis);
  if (!Args)
    return Args.takeError();
  for (const opt::Arg *A : *Args)
    if (Error E = readOption(*A, Options))
      return E;
  addDebugOptions(*Args, Options.FrontendOptions);
  return readCodeGenOptions(*Args, Options);
}

/// Learns from each holder what it points to, and takes it out of \p Bitcode.
static Error lowerNames(_hiprtcProgram &Program, std::string &Bitcode) {
  LLVMContext Context;
  std::unique_ptr<llvm::Module> M =
      cantFail(parseBitcodeFile({Bitcode, Program.Source.Name}, Context));
  for (auto [Number, Name] : enumerate(Program.Names)) {
    GlobalVariable *Holder = M->getNamedGlobal(getHolderName(Number));
    auto *Named = dyn_cast_or_null<GlobalValue>(
        Holder ? Holder->getInitializer()->stripPointerCasts() : nullptr);
    if (!Named)
      return createStringError(
          "'" + Name.first + "' is not the address of a kernel or a variable");
    Name.second = Named->getName();
    // A static variable, or a template's, must outlast the optimizer.
    if (Named->isDiscardableIfUnused())
      Named->setLinkage(GlobalValue::ExternalLinkage);
    removeFromUsedLists(*M, [&](Constant *C) { return C == Holder; });
    Holder->removeDeadConstantUsers();
    Holder->eraseFromParent();
  }
  std::string Rest;
  raw_string_ostream OS(Rest);
  WriteBitcodeToFile(*M, OS);
  Bitcode = std::move(Rest);
  return Error::success();
}

static hiprtcResult fail(_hiprtcProgram &Program, hiprtcResult Code,
                         Error Why) {
  Program.Log +=
      Program.Source.Name + ": error: " + toString(std::move(Why)) + "\n";
  return Code;
}

static hiprtcResult build(_hiprtcProgram &Program, CompileOptions Options) {
  Input Unit = Program.Source;
  // To take its address instantiates a template.
  for (auto [Number, Name] : enumerate(Program.Names))
    Unit.Contents +=
        formatv("\n#line 1 \"<name expression>\"\n"
                "__device__ const void *{0} = (const void *)({1});",
                getHolderName(Number), Name.first);
  Options.Headers = Program.Headers;
  Options.Output = OutputKind::UnlinkedBitcode;
  CompileResult Done = compile(Unit, Options);
  Program.Log = Done.Log;
  if (!Done.Succeeded)
    return HIPRTC_ERROR_COMPILATION;
  if (Error E = lowerNames(Program, Done.Output))
    return fail(Program, HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID, std::move(E));

  Options.Output = OutputKind::Object;
  Done = runtime::compileCached(Input{Unit.Name, Language::IR, Done.Output},
                                Options);
  Program.Log += Done.Log;
  Program.Code = Done.Output;
  return Done.Succeeded ? HIPRTC_SUCCESS : HIPRTC_ERROR_COMPILATION;
}

static hiprtcResult callOn(hiprtcProgram Program, bool HasGoodInput,
                           function_ref<hiprtcResult()> Work) {
  if (!Program)
    return HIPRTC_ERROR_INVALID_PROGRAM;
  return HasGoodInput ? Work() : HIPRTC_ERROR_INVALID_INPUT;
}

static bool isList(const char *const *Texts, int Count) {
  return Count == 0 ||
         (Count > 0 && Texts && !is_contained(ArrayRef(Texts, Count), nullptr));
}

/// With its final zero, unless it is empty.
static StringRef getLog(const _hiprtcProgram &Program) {
  return {Program.Log.c_str(), Program.Log.size() + !Program.Log.empty()};
}

extern "C" {

const char *hiprtcGetErrorString(hiprtcResult Code) {
  static constexpr const char *Names[] = {
// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define __MYGPU_RESULT(Name) #Name,
#include <internal/mygpu_rtc_results.def>
  };
  return unsigned(Code) < std::size(Names) ? Names[Code]
                                           : "unrecognized error code";
}

hiprtcResult hiprtcVersion(int *Major, int *Minor) {
  if (!Major || !Minor)
    return HIPRTC_ERROR_INVALID_INPUT;
  *Major = HIP_VERSION_MAJOR;
  *Minor = HIP_VERSION_MINOR;
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcCreateProgram(hiprtcProgram *Result, const char *Source,
                                 const char *Name, int NumHeaders,
                                 const char *const *Texts,
                                 const char *const *Names) {
  if (!Result)
    return HIPRTC_ERROR_INVALID_PROGRAM;
  if (!Source || !isList(Texts, NumHeaders) || !isList(Names, NumHeaders))
    return HIPRTC_ERROR_INVALID_INPUT;
  *Result = new _hiprtcProgram{
      {Name && *Name ? Name : "program", Language::HIP, Source}};
  for (int I = 0; I != NumHeaders; ++I)
    (*Result)->Headers.push_back({Names[I], Texts[I]});
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram *Program) {
  if (!Program || !*Program)
    return HIPRTC_ERROR_INVALID_PROGRAM;
  delete std::exchange(*Program, nullptr);
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcAddNameExpression(hiprtcProgram Program,
                                     const char *Expression) {
  return callOn(Program, Expression, [&] {
    if (!Program->Code.empty())
      return HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    Program->Names.try_emplace(Expression);
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram Program, int Count,
                                  const char *const *Words) {
  return callOn(Program, isList(Words, Count), [&] {
    Program->Log.clear();
    Program->Code.clear();
    CompileOptions Options;
    Options.OptLevel = 3;
    Options.FrontendOptions = {"-D__HIPCC_RTC__"};
    if (hip::callDespiteFault([&](hip::Context &Ctx) {
          Options.Processor = Ctx.Device->machine().Name;
          Options.LineTables = Ctx.Device->hardware().checkedAllocations();
          return hipSuccess;
        }))
      return fail(*Program, HIPRTC_ERROR_INTERNAL_ERROR,
                  createStringError("there is no device to compile for"));
    if (Error E = readOptions({Words, size_t(Count)}, Options))
      return fail(*Program, HIPRTC_ERROR_INVALID_OPTION, std::move(E));
    return build(*Program, std::move(Options));
  });
}

hiprtcResult hiprtcGetLoweredName(hiprtcProgram Program, const char *Expression,
                                  const char **Symbol) {
  return callOn(Program, Expression && Symbol, [&] {
    if (Program->Code.empty())
      return HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    const std::string *Found = hip::lookup(Program->Names, Expression);
    if (!Found)
      return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    *Symbol = Found->c_str();
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram Program, size_t *Size) {
  return callOn(Program, Size, [&] {
    *Size = getLog(*Program).size();
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetProgramLog(hiprtcProgram Program, char *Log) {
  return callOn(Program, Log, [&] {
    copy(getLog(*Program), Log);
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetCodeSize(hiprtcProgram Program, size_t *Size) {
  return callOn(Program, Size, [&] {
    *Size = Program->Code.size();
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetCode(hiprtcProgram Program, char *Code) {
  return callOn(Program, Code, [&] {
    copy(Program->Code, Code);
    return HIPRTC_SUCCESS;
  });
}

} // extern "C"
