//===-- BuildOptions.cpp - The options of a build or a link ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Only the options that lib/Driver/Options.td marks for OpenCL reach clang:
/// the specification has an error code for the others, and some of clang's own
/// would write files or load code.
///
//===----------------------------------------------------------------------===//

#include "BuildOptions.h"
#include "Driver/Options.h"
#include "Platform.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::opencl;
using namespace mygpu::options;

static Error addFrontendOption(const opt::Arg &A, mygpu::Command &Words) {
  StringRef Value = A.getNumValues() ? A.getValue() : "";
  switch (A.getOption().getID()) {
  case OPT_cl_denorms_are_zero:
    append_values(Words, "-Xclang", "-fdenormal-fp-math-f32=preserve-sign");
    return Error::success();
  case OPT_cl_std:
    if (!is_contained({"CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0"}, Value))
      return createStringError(
          "'-cl-std=" + Value +
          "': the device has OpenCL C 1.0 to 1.2, and 3.0");
    break;
  case OPT_W:
    // -Wl, and its kin pass options to other tools.
    if (Value.contains(','))
      return createStringError("unknown option '-W" + Value + "'");
    break;
  case OPT_D:
  case OPT_U:
  case OPT_I:
  case OPT_pre_include:
  case OPT_w:
  case OPT_cl_prec_both:
  case OPT_cl_compile:
  case OPT_cl_compile_or_link:
    break;
  default:
    return Error::success();
  }
  renderOption(A, Words);
  return Error::success();
}

static Expected<BuildOptions> parse(ArrayRef<StringRef> Texts, Users User) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Words;
  for (StringRef Text : Texts)
    cl::TokenizeGNUCommandLine(Text, Saver, Words);
  Expected<opt::InputArgList> Args = parseOptions(Words, User);
  if (!Args)
    return Args.takeError();
  if (Args->hasArg(OPT_INPUT))
    return createStringError("unknown option '" +
                             Args->getLastArgValue(OPT_INPUT) + "'");

  BuildOptions Result;
  Result.Driver.Processor = theGPU().machine().Name;
  Result.Driver.OptLevel = 3;
  if (Error E = readCodeGenOptions(*Args, Result.Driver))
    return E;
  Result.CreatesLibrary = Args->hasArg(OPT_create_library);
  if (Args->hasArg(OPT_enable_link_options) && !Result.CreatesLibrary)
    return createStringError("-enable-link-options needs -create-library");
  if (User == CLLink)
    return Result;

  addDebugOptions(*Args, Result.Driver.FrontendOptions);
  // A buffer or a sub-buffer starts at an address that suits any type.
  addFunctionAttribute(Result.Driver.FrontendOptions, "mygpu-aligned-buffers");
  for (const opt::Arg *A : *Args)
    if (Error E = addFrontendOption(*A, Result.Driver.FrontendOptions))
      return E;
  return Result;
}

Expected<BuildOptions> BuildOptions::forCompiling(StringRef Text) {
  return parse({Text, sys::Process::GetEnv("MYGPU_BUILD_OPTIONS").value_or("")},
               CLCompile);
}

Expected<BuildOptions> BuildOptions::forLinking(StringRef Text) {
  return parse(Text, CLLink);
}
