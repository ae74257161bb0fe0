//===-- Invocation.cpp - What a command line asks for ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"
#include "DeviceInputs.h"
#include "DeviceOptions.h"
#include "Driver/Frontend/VendorHeaders.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace llvm::opt;
using namespace mygpu;
using namespace mygpu::options;

//===----------------------------------------------------------------------===//
// Inputs
//===----------------------------------------------------------------------===//

static std::optional<InputType> getTypeByName(StringRef Name) {
  return StringSwitch<std::optional<InputType>>(Name)
      .Case("cl", InputType::OpenCL)
      .Cases({"cuda", "cu"}, InputType::CUDA)
      .Case("hip", InputType::HIP)
      .Case("ir", InputType::IR)
      .Case("ptx", InputType::PTX)
      .Case("assembler", InputType::Assembly)
      .Case("c", InputType::C)
      .Case("c++", InputType::CXX)
      .Default(std::nullopt);
}

static std::optional<InputType> getTypeByExtension(StringRef Path) {
  if (Path == "-")
    return InputType::IR;
  return StringSwitch<std::optional<InputType>>(sys::path::extension(Path))
      .CaseLower(".cl", InputType::OpenCL)
      .CaseLower(".cu", InputType::CUDA)
      .CaseLower(".hip", InputType::HIP)
      .CasesLower({".ll", ".bc"}, InputType::IR)
      .CaseLower(".ptx", InputType::PTX)
      .CaseLower(".s", InputType::Assembly)
      .Case(".c", InputType::C)
      .Cases({".cpp", ".cc", ".cxx", ".C"}, InputType::CXX)
      .Case(".ii", InputType::CXX)
      .Cases({".o", ".obj", ".a", ".so", ".mgo"}, InputType::Object)
      .Default(sys::path::filename(Path).contains(".so.")
                   ? std::optional(InputType::Object)
                   : std::nullopt);
}

/// hipcc takes a .cpp file for HIP, and nvcc does not. Unless an option says
/// which of them we stand in for, it is nvcc if the command is one of nvcc's.
static Expected<bool> isNVCCMode(const ArgList &Args) {
  if (const Arg *A = Args.getLastArg(OPT_driver_mode)) {
    StringRef Mode = A->getValue();
    if (Mode != "nvcc" && Mode != "hipcc")
      return createStringError("--driver-mode is hipcc or nvcc, not '" + Mode +
                               "'");
    return Mode == "nvcc";
  }
  if (const Arg *A = Args.getLastArg(OPT_stand_in))
    return !A->containsValue("hipcc");
  return Args.hasArg(OPT_ccbin, OPT_gencode, OPT_gpu_code) ||
         !all_of(Args.getAllArgValues(OPT_arch), MyGPU::lookupProcessor) ||
         any_of(Args.getAllArgValues(OPT_INPUT), [](StringRef Path) {
           return getTypeByExtension(Path) == InputType::CUDA;
         });
}

static Error readInputs(const ArgList &Args, std::vector<InputFile> &Inputs) {
  Expected<bool> IsNVCC = isNVCCMode(Args);
  if (!IsNVCC)
    return IsNVCC.takeError();
  std::optional<InputType> Stated;
  for (const Arg *A : Args.filtered(OPT_INPUT, OPT_x, OPT_l, OPT_L, OPT_Wl,
                                    OPT_shared, OPT_link_mode)) {
    if (A->getOption().matches(OPT_x)) {
      Stated = getTypeByName(A->getValue());
      if (!Stated && !A->containsValue("none"))
        return createStringError("unknown language '" + Twine(A->getValue()) +
                                 "'; see --help");
      continue;
    }
    if (!A->getOption().matches(OPT_INPUT)) {
      Command Words;
      renderOption(*A, Words);
      Inputs.push_back({join(Words, ""), InputType::LinkerOption});
      continue;
    }

    StringRef Path = A->getValue();
    if (Path.empty())
      return createStringError("an input's name is empty");
    // LLVM leaves alone a response file that it does not find.
    if (Path.consume_front("@"))
      return makeError(Path, "cannot read: no such response file");
    std::optional<InputType> Type = getTypeByExtension(Path);
    // Even after -x, an object is an object.
    if (Stated && Type != InputType::Object)
      Type = Stated;
    else if (Type == InputType::CXX && !*IsNVCC && !Path.ends_with(".ii"))
      Type = InputType::HIP;
    else if (Type == InputType::CUDA &&
             Args.getLastArgValue(OPT_stand_in) == "hipcc")
      Type = InputType::HIP;
    if (!Type)
      return makeError(Path,
                       "unknown kind of input; expected .cl, .cu, .hip, "
                       ".ll, .bc, .ptx, .s, .c, .cpp, .o, .mgo, .a or .so");
    Inputs.push_back({Path.str(), *Type});
  }
  if (!Args.hasArg(OPT_INPUT))
    return createStringError("no input files; see --help");
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Outputs
//===----------------------------------------------------------------------===//

static Action chooseAction(const ArgList &Args, const Invocation &Inv) {
  if (Args.hasArg(OPT_fsyntax_only))
    return Action::CheckDeviceCode;
  bool WantsOnlyRules = Args.hasArg(OPT_M, OPT_MM);
  bool WantsText = WantsOnlyRules || Args.hasArg(OPT_E);
  auto HasNoHostSide = [&](const InputFile &File) {
    return (File.Name == "-" && !WantsText) ||
           (File.Type == InputType::Object &&
            StringRef(File.Name).ends_with(".mgo")) ||
           is_contained({InputType::OpenCL, InputType::IR, InputType::PTX,
                         InputType::Assembly},
                        File.Type);
  };
  if (Args.hasArg(OPT_S, OPT_emit_llvm, OPT_emit_unlinked, OPT_device_only) ||
      (Inv.Output == "-" && !WantsText) ||
      StringRef(Inv.Output).ends_with(".mgo") ||
      any_of(Inv.Inputs, HasNoHostSide))
    return WantsOnlyRules ? Action::CheckDeviceCode
           : WantsText    ? Action::PreprocessDeviceCode
                          : Action::CompileDeviceCode;
  if (WantsText)
    return WantsOnlyRules ? Action::ScanDependencies : Action::Preprocess;
  if (Args.hasArg(OPT_cuda))
    return Action::Translate;
  if (Args.hasArg(OPT_c, OPT_dc))
    return Action::Compile;
  if (Args.hasArg(OPT_emit_static_lib))
    return Action::Archive;
  return Args.hasArg(OPT_dlink) ? Action::DeviceLink : Action::Link;
}

static OutputKind chooseDeviceOutput(const ArgList &Args) {
  bool IsText = Args.hasArg(OPT_S);
  if (Args.hasArg(OPT_emit_unlinked))
    return OutputKind::UnlinkedBitcode;
  if (Args.hasArg(OPT_emit_llvm))
    return IsText ? OutputKind::TextualIR : OutputKind::Bitcode;
  return IsText ? OutputKind::Assembly : OutputKind::Object;
}

static StringRef chooseCodeExtension(const ArgList &Args,
                                     const Invocation &Inv) {
  // nvcc names the file after the option.
  if (const Arg *A = Args.getLastArg(OPT_device_only);
      A && Args.hasArg(OPT_stand_in) && getWrittenName(*A).ends_with("bin"))
    return getWrittenName(*A).ltrim('-');
  if (Inv.Processors.size() > 1)
    return "fatbin";
  return Inv.Options.Relocatable ? "o" : "mgo";
}

static void readRuleOptions(const ArgList &Args, Invocation &Inv) {
  const Arg *Last = Args.getLastArg(OPT_M, OPT_MM, OPT_MD, OPT_MMD);
  if (!Last)
    return;
  MakeRule &Rule = Inv.Rule.emplace();
  Rule.HasSystemHeaders = !Last->getSpelling().starts_with("-MM");
  Rule.HasPhonyTargets = Args.hasArg(OPT_MP);
  for (const Arg *A : Args.filtered(OPT_MT, OPT_MQ))
    Rule.Targets.push_back(A->getOption().matches(OPT_MQ)
                               ? quoteForMake(A->getValue())
                               : A->getValue());
  Inv.RuleFile = Args.getLastArgValue(OPT_MF);
  // If there is no other output, -o names the rule's file.
  if (!Inv.writesCode() && Inv.RuleFile.empty())
    Inv.RuleFile = Inv.Output.empty() ? "-" : std::exchange(Inv.Output, "");
}

static std::string getStem(StringRef Source) {
  return Source == "-" ? "a" : sys::path::stem(Source).str();
}

std::string Invocation::getOutputFor(StringRef Source) const {
  if (!Output.empty())
    return Output;
  SmallString<128> Path(OutputFolder);
  sys::path::append(Path, getDefaultNameFor(Source));
  return Path.str().str();
}

std::string Invocation::getDefaultNameFor(StringRef Source) const {
  if (Last == Action::Compile || Last == Action::ScanDependencies)
    return getStem(Source) + ".o";
  if (Last == Action::Translate)
    return (sys::path::filename(Source) + ".cpp.ii").str();
  if (!isDeviceOnly())
    return Last == Action::DeviceLink ? "a_dlink.o" : "a.out";
  switch (Options.Output) {
  case OutputKind::Object:
    return getStem(Source) + "." + CodeExtension;
  case OutputKind::Assembly:
    return getStem(Source) + ".s";
  case OutputKind::TextualIR:
    return getStem(Source) + ".ll";
  default:
    return getStem(Source) + ".bc";
  }
}

std::string Invocation::getRuleFileFor(StringRef Source) const {
  if (!RuleFile.empty())
    return RuleFile;
  if (Output == "-")
    return getStem(Source) + ".d";
  SmallString<128> Path(getOutputFor(Source));
  sys::path::replace_extension(Path, "d");
  return Path.str().str();
}

Error Invocation::checkNotOverwritten(StringRef Path, StringRef Source) const {
  if (Path != "-" &&
      ((writesCode() && sys::fs::equivalent(Path, getOutputFor(Source))) ||
       (Rule && sys::fs::equivalent(Path, getRuleFileFor(Source)))))
    return makeError(Path, "the output would overwrite this input");
  return Error::success();
}

Expected<std::string> Invocation::makeRule(ArrayRef<Input> Sources,
                                           std::vector<Dependency> Read) const {
  StringRef First = Sources.front().Name;
  for (const std::string &Path : {TuningFile, FigureFile})
    if (!Path.empty())
      Read.push_back({Path, /*IsSystemHeader=*/false});
  for (const InputFile &File : DeviceInputs)
    Read.push_back({File.Name, /*IsSystemHeader=*/false});
  for (const Dependency &File : Read)
    if (Error E = checkNotOverwritten(File.Path, First))
      return E;
  return Rule ? Rule->print(getOutputFor(First), Sources, Read) : "";
}

//===----------------------------------------------------------------------===//
// Options for clang
//===----------------------------------------------------------------------===//

/// Clang reads CPATH as it does -I.
static void moveToolkitFromCPATH(Command &Words) {
  std::optional<std::string> Path = sys::Process::GetEnv("CPATH");
  if (!Path || none_of(split(*Path, ':'), holdsToolkit))
    return;
  SmallVector<StringRef> Others;
  for (StringRef Folder : split(*Path, ':')) {
    if (holdsToolkit(Folder))
      append_values(Words, "-isystem", Folder.str());
    else
      Others.push_back(Folder);
  }
  setenv("CPATH", join(Others, ":").c_str(), /*overwrite=*/true);
}

static Error readClangOptions(const ArgList &Args, Invocation &Inv) {
  Command &Both = Inv.Options.FrontendOptions;
  // nvcc and GCC 12 accept these, and programs rely on it.
  if (!Inv.isDeviceOnly())
    for (StringRef Warning :
         {"missing-template-arg-list-after-template-kw",
          "incompatible-pointer-types", "int-conversion", "implicit-int",
          "implicit-function-declaration", "reserved-user-defined-literal",
          "register", "c++11-narrowing"})
      Both.push_back("-Wno-error=" + Warning.str());
  // A vendor's build names the warnings of GCC.
  if (Args.hasArg(OPT_stand_in))
    Both.emplace_back("-Wno-unknown-warning-option");
  if (Args.hasFlag(OPT_Ofast, OPT_O, /*Default=*/false))
    Both.emplace_back("-ffast-math");
  if (errs().has_colors())
    Both.emplace_back("-fcolor-diagnostics");

  bool HasPerThreadStream = false;
  for (const Arg *A : Args) {
    StringRef Value = A->getNumValues() ? A->getValue() : "";
    switch (A->getOption().getID()) {
    case OPT_I:
      // Makefiles name the vendor's folder, whose headers must not hide ours.
      append_values(Both, holdsToolkit(Value) ? "-isystem" : "-I", Value.str());
      break;
    case OPT_D:
    case OPT_U:
    case OPT_isystem:
    case OPT_idirafter:
    case OPT_iquote:
    case OPT_pre_include:
    case OPT_std:
    case OPT_cl:
    case OPT_cl_prec_both:
    case OPT_W:
    case OPT_w:
    case OPT_ffp_contract:
    case OPT_ffast_math:
    case OPT_f:
      renderOption(*A, Both);
      break;
    case OPT_preprocessor:
      if (Args.hasArg(OPT_E) && Inv.writesCode())
        renderOption(*A, Both);
      break;
    case OPT_Xfrontend:
      Both.emplace_back(Value);
      break;
    case OPT_Xclang:
      Both.push_back("-Xclang=" + Value.str());
      break;
    case OPT_system:
      renderOption(*A, Both);
      renderOption(*A, Inv.HostOptions);
      break;
    case OPT_host_codegen:
    case OPT_save_record:
    case OPT_no_save_record:
    case OPT_record_format:
    case OPT_record_file:
    case OPT_record_passes:
      renderOption(*A, Inv.HostOptions);
      break;
    case OPT_Xcompiler:
    case OPT_Xarch_host:
      Inv.HostOptions.emplace_back(Value);
      break;
    case OPT_default_stream:
      HasPerThreadStream = Value == "per-thread";
      if (!HasPerThreadStream && Value != "legacy" && Value != "null")
        return createStringError(
            "the default stream is legacy or per-thread, not '" + Value + "'");
      break;
    default:
      break;
    }
  }
  moveToolkitFromCPATH(Both);
  if (HasPerThreadStream)
    append_values(Both, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM",
                  "-DHIP_API_PER_THREAD_DEFAULT_STREAM");
  // The compiler that takes the output of -cuda writes its own.
  if (const Arg *A = Args.getLastArg(OPT_g, OPT_g1, OPT_g0);
      A && !A->getOption().matches(OPT_g0) && Inv.Last != Action::Translate)
    Inv.HostOptions.emplace_back("-g");
  return Error::success();
}

/// From here on, the processor's name carries the figures.
static Error applyFigures(StringRef FigureFile, std::string &Processor) {
  if (FigureFile.empty())
    return Error::success();
  Expected<const MyGPU::Processor &> Chosen =
      MyGPU::applyFigureFile(Processor, FigureFile);
  if (!Chosen)
    return Chosen.takeError();
  Processor = Chosen->Name;
  return Error::success();
}

StringRef Invocation::getFirstOfWidth(StringRef Processor) const {
  return *find_if(Processors, [&](StringRef Other) {
    return MyGPU::getProcessor(Other).WarpSize ==
           MyGPU::getProcessor(Processor).WarpSize;
  });
}

/// AMD's GPUs have two widths to choose from. Each of ours has one.
static Error checkWavefrontSize(const ArgList &Args, StringRef Processor) {
  const Arg *A = Args.getLastArg(OPT_wave64);
  unsigned WarpSize = MyGPU::getProcessor(Processor).WarpSize;
  if (!A || (WarpSize == 64) != getWrittenName(*A).contains("-mno-"))
    return Error::success();
  return createStringError("'" + getWrittenName(*A) +
                           "' cannot be met: a warp has " + Twine(WarpSize) +
                           " lanes on " + Processor);
}

static Error readDeviceOptions(const ArgList &Args, Invocation &Inv) {
  // A fault in a program names its line, even without -g.
  Inv.Options.LineTables = !Inv.isDeviceOnly();
  Inv.Options.Output = chooseDeviceOutput(Args);
  Inv.Options.Relocatable =
      Inv.isDeviceOnly() &&
      (Args.hasArg(OPT_c, OPT_dc) ||
       (Inv.IsRelocatable && Args.hasArg(OPT_device_only) &&
        !StringRef(Inv.Output).ends_with(".mgo")));
  if (Error E = readCodeGenOptions(Args, Inv.Options))
    return E;
  Inv.TuningFile = Args.getLastArgValue(OPT_tuning_file);
  if (!Inv.TuningFile.empty())
    Inv.Options.LLVMOptions.push_back("-mygpu-tuning-file=" + Inv.TuningFile);

  Expected<Architecture> Arch = Architecture::read(Args);
  if (!Arch)
    return Arch.takeError();
  Inv.FigureFile = Arch->FigureFile;
  Inv.Processors = Arch->Processors;
  Inv.StatesProcessor = !Inv.Processors.empty() || !Inv.FigureFile.empty();
  if (Inv.Processors.empty())
    Inv.Processors = {DefaultProcessor};
  for (std::string &Processor : Inv.Processors) {
    if (!MyGPU::lookupProcessor(Processor))
      return makeError("-mcpu", MyGPU::describeUnknownProcessor(Processor));
    if (Error E = applyFigures(Inv.FigureFile, Processor))
      return E;
    if (Error E = checkWavefrontSize(Args, Processor))
      return E;
  }
  Inv.Options.Processor = Inv.Processors.front();
  Inv.CodeExtension = chooseCodeExtension(Args, Inv);
  if (Error E = Reports::read(Args).moveInto(Inv.Wanted))
    return E;
  addDebugOptions(Args, Inv.DeviceOptions);
  if (Inv.Wanted.needsLines())
    Inv.DeviceOptions.emplace_back(KeepLinesOption);
  bool HasOpenCL = any_of(Inv.Inputs, [](const InputFile &File) {
    return File.Type == InputType::OpenCL;
  });
  if (Inv.isDeviceOnly() && Inv.IsRelocatable)
    Inv.DeviceOptions.emplace_back("-Xclang=-fgpu-rdc");
  if (!HasOpenCL)
    Arch->defineMacros(
        Inv.DeviceOptions, Inv.Options.FrontendOptions,
        /*MayWarn=*/!Args.hasArg(OPT_w) &&
            any_of(Inv.Inputs, std::mem_fn(&InputFile::isOffload)));
  return addDeviceOptions(Args, HasOpenCL, Inv.DeviceOptions);
}

//===----------------------------------------------------------------------===//
// Refusing what would be ignored
//===----------------------------------------------------------------------===//

static Error checkDeviceInput(const ArgList &Args, const InputFile &File,
                              bool HasSources) {
  if (File.Type == InputType::C)
    return makeError(File.Name, "it is for the host, but the other inputs or "
                                "the options ask for device code only");
  const bool IsCompiled =
      File.Type == InputType::IR || File.Type == InputType::PTX;
  if (!IsCompiled && File.Type != InputType::Assembly &&
      File.Type != InputType::Object)
    return Error::success();
  if (Args.hasArg(OPT_E))
    return makeError(File.Name, "only source is preprocessed, so '-E' cannot "
                                "apply to this file");
  // Beside sources, machine code is not expected to obey their options.
  if (!IsCompiled && HasSources)
    return Error::success();
  if (const Arg *A = findSourceOnlyOption(Args, File.Type == InputType::PTX))
    return makeError(File.Name, "'" + A->getAsString(Args) +
                                    "' acts when source is compiled, so it "
                                    "cannot apply to this file");
  if (IsCompiled)
    return Error::success();
  if (Args.hasArg(OPT_tuning_file))
    return makeError(File.Name,
                     "machine code is not compiled, so '--tuning-file' "
                     "cannot apply to it");
  if (const Arg *A = Args.getLastArg(OPT_D, OPT_U, OPT_pre_include);
      A && File.Type == InputType::Assembly)
    return makeError(File.Name, "assembly is not preprocessed, so '" +
                                    getWrittenName(*A) +
                                    "' cannot apply to it");
  return Error::success();
}

/// An option that only a program would obey. Null if there is none.
static const Arg *findProgramOption(const ArgList &Args) {
  // A vendor's build gives the host's options to every command.
  if (Args.hasArg(OPT_stand_in))
    return Args.getLastArg(OPT_emit_static_lib, OPT_shared, OPT_host_only,
                           OPT_cuda, OPT_dlink, OPT_save_temps,
                           OPT_Xoffload_linker);
  for (const Arg *A : Args.filtered(OPT_Program_Group))
    if (!is_contained({OPT_l, OPT_L, OPT_dc}, ID(A->getOption().getID())))
      return A;
  return nullptr;
}

static Error checkDeviceOnly(const ArgList &Args, const Invocation &Inv) {
  const bool HasSources = any_of(Inv.Inputs, [](const InputFile &File) {
    return File.Type < InputType::Assembly;
  });
  for (const InputFile &File : Inv.Inputs)
    if (Error E = checkDeviceInput(Args, File, HasSources))
      return E;
  if (const Arg *A = findProgramOption(Args))
    return createStringError("'" + A->getAsString(Args) +
                             "' is for a program, but the inputs or the other "
                             "options ask for device code only");
  if (Inv.Processors.size() > 1 && Inv.Last == Action::CompileDeviceCode &&
      (Inv.Options.Output != OutputKind::Object ||
       !Args.hasArg(OPT_device_only) ||
       StringRef(Inv.Output).ends_with(".mgo")))
    return createStringError("this output is for one processor, not for " +
                             join(Inv.Processors, " and ") +
                             "; a program holds several, and so does the "
                             "output of -fatbin");
  if (Args.hasArg(OPT_emit_unlinked) && Args.hasArg(OPT_S))
    return createStringError(
        "-emit-unlinked writes bitcode, so it takes no -S");
  if (Args.hasArg(OPT_emit_unlinked) && Args.hasArg(OPT_tuning_file))
    return createStringError(
        "-emit-unlinked does not optimize, so it takes no --tuning-file");
  return Error::success();
}

static Error checkProgram(const ArgList &Args, const Invocation &Inv) {
  if (Inv.IsRelocatable && Args.hasArg(OPT_tuning_file))
    return createStringError("-fgpu-rdc leaves device code to be compiled when "
                             "the program runs, so it takes no --tuning-file");
  if (Inv.Last == Action::Archive && Args.hasArg(OPT_shared))
    return createStringError(
        "-lib writes a static library, and -shared a shared one; give one");
  size_t NumSources = count_if(Inv.Inputs, std::mem_fn(&InputFile::isSource));
  if (Inv.Last == Action::ScanDependencies && !NumSources)
    return createStringError("a rule for make needs a source file");
  if (Inv.Last == Action::Preprocess && !NumSources)
    return createStringError("-E needs a source file");
  if (Inv.Last != Action::Compile && Inv.Last != Action::Translate)
    return Error::success();
  StringRef Name = Inv.Last == Action::Compile ? "-c" : "-cuda";
  if (Args.hasArg(OPT_emit_static_lib))
    return createStringError(Name +
                             " writes objects, and -lib a library; give one");
  if (!NumSources)
    return createStringError(Name + " needs a source file");
  if (NumSources > 1 && !Inv.Output.empty())
    return createStringError("with " + Name +
                             ", -o cannot name the objects of several files");
  return Error::success();
}

static Error readOffloadLinkerInputs(const ArgList &Args, Invocation &Inv) {
  for (const std::string &Path : Args.getAllArgValues(OPT_Xoffload_linker)) {
    std::optional<InputType> Type = getTypeByExtension(Path);
    if (!is_contained({InputType::IR, InputType::PTX, InputType::Assembly,
                       InputType::Object},
                      Type))
      return createStringError("-Xoffload-linker takes a file of IR, assembly, "
                               "an object or an archive, not '" +
                               Path + "'");
    if (Inv.IsRelocatable)
      return createStringError(
          "-fgpu-rdc leaves device code to be linked when "
          "the program runs, so it takes no -Xoffload-linker");
    if (none_of(Inv.Inputs, std::mem_fn(&InputFile::isOffload)))
      return createStringError(
          "an object's device code is linked already, so "
          "give -Xoffload-linker when its source is compiled");
    if (Error E = Inv.checkNotOverwritten(Path, Inv.Inputs.front().Name))
      return E;
    Inv.DeviceInputs.push_back({Path, *Type});
  }
  return Error::success();
}

static Error checkFiles(const Invocation &Inv) {
  for (const InputFile &File : Inv.Inputs) {
    if (File.Type == InputType::LinkerOption || File.Name == "-")
      continue;
    if (std::error_code EC =
            sys::fs::access(File.Name, sys::fs::AccessMode::Exist))
      return makeError(File.Name, "cannot read: " + EC.message());
    StringRef Source = Inv.isDeviceOnly() && !Inv.compilesEachAlone()
                           ? Inv.Inputs.front().Name
                           : File.Name;
    for (StringRef Path : {StringRef(File.Name), StringRef(Inv.TuningFile),
                           StringRef(Inv.FigureFile)})
      if (Error E = Inv.checkNotOverwritten(Path, Source))
        return E;
  }
  return Error::success();
}

Expected<Invocation> Invocation::create(const ArgList &Args) {
  Invocation Inv;
  if (Error E = readInputs(Args, Inv.Inputs))
    return E;
  Inv.Output = Args.getLastArgValue(OPT_o);
  Inv.OutputFolder = Args.getLastArgValue(OPT_odir);
  Inv.TempFolder = Args.getLastArgValue(OPT_keep_dir, ".");
  Inv.Last = chooseAction(Args, Inv);
  // Plain C++ has no device code, so what is meant must be HIP.
  for (InputFile &File : Inv.Inputs)
    if (Inv.isDeviceOnly() && File.Type == InputType::CXX)
      File.Type = InputType::HIP;
  if (Args.hasArg(OPT_E) && Inv.writesCode() && Inv.Output.empty())
    Inv.Output = "-";
  Inv.IsDryRun = Args.hasArg(OPT_dryrun);
  Inv.PrintsSteps = Args.hasArg(OPT_v) || Inv.IsDryRun;
  Inv.StandIn = Args.getLastArgValue(OPT_stand_in);
  Inv.IsHostOnly = Args.hasArg(OPT_host_only);
  Inv.SavesTemps = Args.hasArg(OPT_save_temps);
  Inv.UsesOpenMP = Args.hasFlag(OPT_fopenmp, OPT_fno_openmp, /*Default=*/false);
  const Arg *RDC = Args.getLastArg(OPT_rdc, OPT_dc);
  Inv.IsRelocatable = RDC && !RDC->containsValue("false");
  readRuleOptions(Args, Inv);

  if (Error E = readClangOptions(Args, Inv))
    return E;
  if (Error E = readDeviceOptions(Args, Inv))
    return E;
  if (Error E = Inv.isDeviceOnly() ? checkDeviceOnly(Args, Inv)
                                   : checkProgram(Args, Inv))
    return E;
  if (Inv.isDeviceOnly()) {
    // A vendor's build names the host's libraries in every command.
    if (!Args.hasArg(OPT_stand_in))
      if (Error E = findDeviceArchives(Inv.Inputs))
        return E;
    erase_if(Inv.Inputs, [](const InputFile &File) {
      return File.Type == InputType::LinkerOption;
    });
  }
  if (Error E = readOffloadLinkerInputs(Args, Inv))
    return E;
  if (Error E = checkFiles(Inv))
    return E;
  return Inv;
}
