//===-- Build.cpp - Compiling, linking and building programs --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A build is a compilation to unlinked bitcode, and then a link. Each call
/// returns when it has finished, having called its callback.
///
//===----------------------------------------------------------------------===//

#include "BuildOptions.h"
#include "Core/CodeCache.h"
#include "Platform.h"
#include "Program.h"

using namespace llvm;
using namespace mygpu::opencl;
using mygpu::CompileResult;
using mygpu::Input;
using mygpu::Language;
using mygpu::OutputKind;

using Callback = void(CL_CALLBACK *)(cl_program, void *);

/// What messages call a program's source.
static constexpr char SourceName[] = "program.cl";

namespace {

/// Each step returns whether it succeeded, and adds to the log.
class Builder {
public:
  explicit Builder(const char *OptionText)
      : Outcome{CL_BUILD_ERROR, OptionText ? OptionText : ""} {}

  bool readOptions(Expected<BuildOptions> (*Parse)(StringRef)) {
    return succeeds(Parse(Outcome.Options).moveInto(Options));
  }
  bool compile(const std::string &Source, std::vector<mygpu::Header> Headers);
  bool link(ArrayRef<Input> Units);
  bool build(const Program &Target);

  /// Returns \p Code.
  cl_int finish(Program &Target, cl_int Code, Callback Notify, void *UserData);

private:
  bool succeeds(Error E);
  bool take(CompileResult Step, cl_program_binary_type Type);
  bool join(ArrayRef<Input> Units, cl_program_binary_type Type);
  bool generateCode();
  bool load() { return succeeds(Outcome.load()); }

  BuildOptions Options;
  Build Outcome;
};

} // namespace

bool Builder::succeeds(Error E) {
  if (!E)
    return true;
  Outcome.Log += "error: " + toString(std::move(E)) + "\n";
  return false;
}

bool Builder::take(CompileResult Step, cl_program_binary_type Type) {
  Outcome.Log += Step.Log;
  Outcome.Result.Type = Type;
  Outcome.Result.Code = std::move(Step.Output);
  return Step.Succeeded;
}

bool Builder::join(ArrayRef<Input> Units, cl_program_binary_type Type) {
  Options.Driver.Output = OutputKind::UnlinkedBitcode;
  return take(mygpu::compile(Units, Options.Driver), Type);
}

bool Builder::compile(const std::string &Source,
                      std::vector<mygpu::Header> Headers) {
  Options.Driver.Headers = std::move(Headers);
  return join(Input{SourceName, Language::OpenCL, Source},
              CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
}

bool Builder::generateCode() {
  Input Whole = {SourceName, Language::IR, std::move(Outcome.Result.Code)};
  Options.Driver.Output = OutputKind::Object;
  return succeeds(
             readSignatures(Whole.Contents).moveInto(Outcome.Result.Kernels)) &&
         take(mygpu::runtime::compileCached(Whole, Options.Driver),
              CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
}

bool Builder::link(ArrayRef<Input> Units) {
  return join(Units, CL_PROGRAM_BINARY_TYPE_LIBRARY) &&
         (Options.CreatesLibrary || (generateCode() && load()));
}

bool Builder::build(const Program &Target) {
  if (Target.Source)
    return compile(*Target.Source, {}) && generateCode() && load();
  if (!Target.Given->isExecutable())
    return link(Input{SourceName, Language::IR, Target.Given->Code});
  Outcome.Result = *Target.Given;
  return load();
}

cl_int Builder::finish(Program &Target, cl_int Code, Callback Notify,
                       void *UserData) {
  if (Code == CL_SUCCESS)
    Outcome.Status = CL_BUILD_SUCCESS;
  else
    Outcome.Result = Target.Given.value_or(Binary());
  Target.endBuild(std::move(Outcome));
  if (Notify)
    Notify(Target.handle(), UserData);
  return Code;
}

static cl_int checkRequest(cl_uint NumDevices, const cl_device_id *Devices,
                           Callback Notify, void *UserData) {
  return UserData && !Notify ? CL_INVALID_VALUE
                             : checkDevices(NumDevices, Devices);
}

cl_int clBuildProgram(cl_program H, cl_uint NumDevices,
                      const cl_device_id *Devices, const char *Options,
                      Callback Notify, void *UserData) {
  Ref<Program> Self = Program::find(H);
  if (!Self)
    return CL_INVALID_PROGRAM;
  if (cl_int Why = checkRequest(NumDevices, Devices, Notify, UserData))
    return Why;
  if ((!Self->Source && !Self->Given) || !Self->beginBuild())
    return CL_INVALID_OPERATION;

  Builder Steps(Options);
  cl_int Code = !Steps.readOptions(BuildOptions::forCompiling)
                    ? CL_INVALID_BUILD_OPTIONS
                : Steps.build(*Self) ? CL_SUCCESS
                                     : CL_BUILD_PROGRAM_FAILURE;
  return Steps.finish(*Self, Code, Notify, UserData);
}

cl_int clCompileProgram(cl_program H, cl_uint NumDevices,
                        const cl_device_id *Devices, const char *Options,
                        cl_uint NumHeaders, const cl_program *HeaderPrograms,
                        const char **HeaderNames, Callback Notify,
                        void *UserData) {
  Ref<Program> Self = Program::find(H);
  if (!Self)
    return CL_INVALID_PROGRAM;
  if (cl_int Why = checkRequest(NumDevices, Devices, Notify, UserData))
    return Why;
  if (isBadList(NumHeaders, HeaderPrograms) ||
      isBadList(NumHeaders, HeaderNames))
    return CL_INVALID_VALUE;
  std::vector<mygpu::Header> Headers;
  for (unsigned I : seq(NumHeaders)) {
    Ref<Program> Included = Program::find(HeaderPrograms[I]);
    if (!Included)
      return CL_INVALID_PROGRAM;
    if (!Included->Source || !HeaderNames[I])
      return CL_INVALID_VALUE;
    Headers.push_back({HeaderNames[I], *Included->Source});
  }
  if (!Self->Source || !Self->beginBuild())
    return CL_INVALID_OPERATION;

  Builder Steps(Options);
  cl_int Code = !Steps.readOptions(BuildOptions::forCompiling)
                    ? CL_INVALID_COMPILER_OPTIONS
                : Steps.compile(*Self->Source, std::move(Headers))
                    ? CL_SUCCESS
                    : CL_COMPILE_PROGRAM_FAILURE;
  return Steps.finish(*Self, Code, Notify, UserData);
}

cl_program clLinkProgram(cl_context H, cl_uint NumDevices,
                         const cl_device_id *Devices, const char *Options,
                         cl_uint NumInputs, const cl_program *Inputs,
                         Callback Notify, void *UserData, cl_int *Code) {
  auto New = std::make_shared<Program>(Context::find(H));
  if (!New->Owner)
    return refuse(Code, CL_INVALID_CONTEXT);
  if (cl_int Why = checkRequest(NumDevices, Devices, Notify, UserData))
    return refuse(Code, Why);
  if (!NumInputs || !Inputs)
    return refuse(Code, CL_INVALID_VALUE);
  Builder Steps(Options);
  if (!Steps.readOptions(BuildOptions::forLinking))
    return refuse(Code, CL_INVALID_LINKER_OPTIONS);

  std::vector<Input> Units;
  for (cl_program Listed : ArrayRef(Inputs, NumInputs)) {
    Ref<Program> Unit = Program::find(Listed);
    if (!Unit)
      return refuse(Code, CL_INVALID_PROGRAM);
    Ref<const Build> Last = Unit->build();
    if (Last->Result.Code.empty() || Last->Result.isExecutable())
      return refuse(Code, CL_INVALID_OPERATION);
    Units.push_back({SourceName, Language::IR, Last->Result.Code});
  }

  // A link that fails still gives a program, which holds the log.
  cl_program Linked = Program::publish(New);
  cl_int Status = Steps.link(Units) ? CL_SUCCESS : CL_LINK_PROGRAM_FAILURE;
  Steps.finish(*New, Status, Notify, UserData);
  if (Code)
    *Code = Status;
  return Linked;
}
