//===-- Program.cpp - Both sides of CUDA and HIP --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A source is compiled twice: by this program for the device, and then by the
/// stock clang for the host, which embeds the first result. The steps are
/// processes, which -v prints, with small edits of their files in between.
///
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace mygpu;

namespace {

using Command = std::vector<std::string>;

class ProgramBuilder {
public:
  explicit ProgramBuilder(const CommandLine &Line) : Line(Line) {}
  ~ProgramBuilder() {
    if (!Scratch.empty())
      std::ignore = sys::fs::remove_directories(Scratch);
  }

  Expected<bool> build();

private:
  Error run(const Command &Words) const;
  Error produce(Command Words, StringRef Path) const;
  std::string chooseStem(StringRef Path);
  HostInput::KindType findKind(const HostInput &Source) const;
  Command getSharedOptions(const HostInput &Source, bool IsHIP) const;
  Expected<std::string> compileDevice(StringRef Path,
                                      ArrayRef<std::string> Shared,
                                      const std::string &Stem) const;
  Expected<std::string> compile(const HostInput &Source);
  Error link(ArrayRef<std::string> Objects) const;

  const CommandLine &Line;
  const std::string Libraries = getPrefix().str() + "/lib";
  const std::string Headers = Libraries + "/mygpu/include";
  SmallString<128> Scratch;
  StringSet<> Stems;
};

} // namespace

static int execute(const Command &Words,
                   ArrayRef<std::optional<StringRef>> Redirects,
                   std::string *Why) {
  SmallVector<StringRef> Arguments(Words.begin(), Words.end());
  return sys::ExecuteAndWait(Words.front(), Arguments, std::nullopt, Redirects,
                             0, 0, Why);
}

Error ProgramBuilder::run(const Command &Words) const {
  if (Line.WantsSteps)
    printCommand(errs(), Words);
  std::string Why;
  int Status = execute(Words, {}, &Why);
  if (Status < 0)
    return makeError(Words.front(), Why);
  return Status ? make_error<ReportedError>() : Error::success();
}

/// Clang and the linker delete their output if they fail, so they get another.
Error ProgramBuilder::produce(Command Words, StringRef Path) const {
  bool Replaces = sys::fs::is_regular_file(Path);
  SmallString<128> Fresh(Path);
  if (Replaces)
    sys::fs::createUniquePath(Path + "-%%%%%%", Fresh, /*MakeAbsolute=*/false);
  append_values(Words, "-o", Fresh.str().str());
  if (Error E = run(Words); E || !Replaces)
    return E;
  if (Line.WantsSteps)
    printCommand(errs(), {"mv", Fresh.str().str(), Path.str()});
  if (std::error_code EC = sys::fs::rename(Fresh, Path))
    return makeError(Path, "cannot write: " + EC.message());
  return Error::success();
}

/// How the names of a source's stages start.
std::string ProgramBuilder::chooseStem(StringRef Path) {
  std::string Stem = sys::path::stem(Path).str();
  while (!Stems.insert(Stem).second)
    Stem += '_';
  return (Line.SavesTemps ? "." : Scratch.str()).str() + "/" + Stem;
}

/// hipcc takes .cpp and .cu files for HIP, and nvcc does not. What a file
/// includes says which of them it was written for.
HostInput::KindType ProgramBuilder::findKind(const HostInput &Source) const {
  if (Source.Kind == HostInput::HIP || Source.Kind == HostInput::C)
    return Source.Kind;
  Command Words = {MYGPU_CLANG, "-xc++",           "-E",       "-H",
                   "-w",        "-ferror-limit=0", "-isystem", Headers};
  append_range(Words, Line.Options.FrontendOptions);
  append_values(Words, Source.Word, "-o", "/dev/null");
  std::string List = (Scratch + "/includes").str();
  std::ignore = sys::fs::remove(List);
  execute(Words, {"", "", List}, nullptr);
  auto Text = MemoryBuffer::getFile(List);
  auto Includes = [&](const char *Name) {
    return Text && (*Text)->getBuffer().contains(Headers + Name);
  };
  if (Includes("/hip/hip_runtime.h\n"))
    return HostInput::HIP;
  // As cuda_fp16.h does, which is not plain C++.
  return Includes("/mygpu_device.h\n") ? HostInput::CUDA : Source.Kind;
}

/// The options on which the two sides must agree.
Command ProgramBuilder::getSharedOptions(const HostInput &Source,
                                         bool IsHIP) const {
  // It tells this file's static names from those of any other in the program.
  SmallString<128> Identity(Source.Word);
  std::ignore = sys::fs::make_absolute(Identity);
  Identity += Line.Output + join(Line.Options.FrontendOptions, " ");
  Command Words = {"-D__MYGPU_PROGRAM__",
                   "-cuid=" + utohexstr(xxh3_64bits(Identity))};
  // Clang knows __managed__ only in HIP, so CUDA is HIP with other macros.
  if (!IsHIP)
    append_values(Words, "-U__HIP__", "-U__HIPCC__", "-U__HIP_DEVICE_COMPILE__",
                  "-D__CUDA__");
  if (Line.IsRelocatable)
    Words.emplace_back("-Xclang=-fgpu-rdc");
  append_range(Words, Line.Options.FrontendOptions);
  return Words;
}

/// Bitcode does not say where it ends, and the runtime is given no size.
static Error wrapBitcode(StringRef From, StringRef To) {
  auto Bitcode = MemoryBuffer::getFile(From);
  if (!Bitcode)
    return makeError(From, "cannot read: " + Bitcode.getError().message());
  return writeToOutput(To, [&](raw_ostream &OS) {
    const uint32_t Header[] = {0x0B17C0DE, /*Version*/ 0, /*Offset*/ 20,
                               uint32_t((*Bitcode)->getBufferSize()),
                               /*Processor*/ 0};
    support::endian::write_array<uint32_t>(OS, Header, endianness::little);
    OS << (*Bitcode)->getBuffer();
    return Error::success();
  });
}

/// Returns the file that the host's object is to hold.
Expected<std::string>
ProgramBuilder::compileDevice(StringRef Path, ArrayRef<std::string> Shared,
                              const std::string &Stem) const {
  const CompileOptions &Options = Line.Options;
  Command Start = {getPrefix().str() + "/bin/mygpu-cc", "--offload-device-only",
                   "-mcpu=" + Options.Processor,
                   "-O" + utostr(Options.OptLevel),
                   Options.LineTables ? "-g" : "-g0"};
  if (Options.MaxRegisters)
    Start.push_back("--max-registers=" + utostr(*Options.MaxRegisters));
  if (Options.DynamicStackBytes)
    Start.push_back("--dynamic-stack=" + utostr(*Options.DynamicStackBytes));
  for (const std::string &Word : Options.LLVMOptions)
    append_values(Start, "-mllvm", Word);
  Command From;
  for (const std::string &Word : Shared)
    From.push_back("-Xfrontend=" + Word);
  append_values(From, "-xhip", Path.str());

  auto Make = [&](StringRef Suffix, const Command &Flags) {
    Command Words = Start;
    append_range(Words, concat<const std::string>(From, Flags));
    append_values(Words, "-o", Stem + Suffix.str());
    return run(Words);
  };
  if (Line.SavesTemps || Line.IsRelocatable) {
    if (Error E = Make(".device.bc", {"-emit-unlinked"}))
      return E;
    From = {Stem + ".device.bc"};
  }
  if (Line.IsRelocatable) {
    std::string Wrapped = Stem + ".wrapped.bc";
    if (Error E = wrapBitcode(From.front(), Wrapped))
      return E;
    return Wrapped;
  }
  if (Line.SavesTemps) {
    if (Error E = Make(".device.ll", {"-S", "-emit-llvm"}))
      return E;
    if (Error E = Make(".device.s", {"-S"}))
      return E;
  }
  if (Error E = Make(".device.mgo", {}))
    return E;
  return Stem + ".device.mgo";
}

/// Clang registers a file's kernels after its static constructors, which may
/// launch them. This moves that ahead of every ordinary constructor.
static void registerFirst(Module &Host) {
  constexpr int FirstUnreservedPriority = 101;
  transformGlobalCtors(Host, [](Constant *Entry) -> Constant * {
    Constant *Callee = Entry->getAggregateElement(1);
    if (Callee->getName() != "__hip_module_ctor")
      return Entry;
    auto *Type = cast<StructType>(Entry->getType());
    return ConstantStruct::get(
        Type,
        ConstantInt::get(Type->getElementType(0), FirstUnreservedPriority),
        Callee, Entry->getAggregateElement(2));
  });
}

static Error mendHostCode(StringRef Path) {
  LLVMContext Context;
  SMDiagnostic Why;
  std::unique_ptr<Module> Host = parseIRFile(Path, Why, Context);
  if (!Host)
    return makeError(Path, Why.getMessage());
  registerFirst(*Host);
  // With -fgpu-rdc, clang leaves this to a linker of its own.
  for (GlobalVariable &Handle : Host->globals())
    if (Handle.isDeclaration() &&
        Handle.getName().starts_with("__hip_gpubin_handle"))
      Handle.setInitializer(Constant::getNullValue(Handle.getValueType()));
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << *Host;
    return Error::success();
  });
}

/// Returns the object's path.
Expected<std::string> ProgramBuilder::compile(const HostInput &Source) {
  std::string Stem = chooseStem(Source.Word);
  const Command Start = {MYGPU_CLANG, "-O" + utostr(Line.Options.OptLevel),
                         "-Qunused-arguments"};
  Command Words = Start;
  append_values(Words, "-D__MYGPU__", "-isystem", Headers);
  // nvcc leaves the host's code unoptimized, and programs have come to need it.
  append_values(Words, "-fwrapv", "-fno-strict-aliasing");
  HostInput::KindType Kind = findKind(Source);
  bool HasDeviceCode = Kind == HostInput::HIP || Kind == HostInput::CUDA;
  if (HasDeviceCode) {
    Command Shared = getSharedOptions(Source, Kind == HostInput::HIP);
    Expected<std::string> Image = compileDevice(Source.Word, Shared, Stem);
    if (!Image)
      return Image.takeError();
    append_range(Words, getOffloadOptions(Language::HIP));
    append_range(Words, Shared);
    append_values(Words, "--offload-host-only", "-nogpulib",
                  "-Xclang=-fcuda-include-gpubinary", "-Xclang=" + *Image);
  } else if (Source.Kind == HostInput::C) {
    Words.emplace_back("-xc");
    copy_if(Line.Options.FrontendOptions, std::back_inserter(Words),
            [](StringRef Word) {
              return !Word.starts_with("-std=") || !Word.contains("++");
            });
  } else {
    Words.emplace_back("-xc++");
    append_range(Words, Line.Options.FrontendOptions);
  }
  append_range(Words, Line.HostOptions);
  Words.push_back(Source.Word);

  std::string Output = Line.getOutputFor(Source);
  if (Line.WantsRule) {
    append_values(Words, Line.Rule.HasSystemHeaders ? "-MD" : "-MMD", "-MF",
                  Line.getRuleFileFor(Output));
    if (Line.Rule.Targets.empty())
      append_values(Words, "-MQ", Output);
    for (const std::string &Target : Line.Rule.Targets)
      append_values(Words, "-MT", Target);
    if (Line.Rule.HasPhonyTargets)
      Words.emplace_back("-MP");
  }
  if (HasDeviceCode) {
    std::string IR = Stem + ".host.ll";
    append_values(Words, "-S", "-emit-llvm", "-o", IR);
    if (Error E = run(Words))
      return E;
    if (Error E = mendHostCode(IR))
      return E;
    Words = Start;
    append_range(Words, Line.HostOptions);
    append_values(Words, "-Xclang=-disable-llvm-passes", IR);
  }
  std::string Object = Line.WantsLink ? Stem + ".host.o" : Output;
  Words.emplace_back("-c");
  if (Error E = produce(Words, Object))
    return E;
  return Object;
}

Error ProgramBuilder::link(ArrayRef<std::string> Objects) const {
  std::string Output = Line.getOutputFor(Line.HostInputs.front());
  // nvcc's -dlink. The runtime does that work, so its object has nothing to
  // add.
  if (Line.WantsDeviceLink)
    return produce({MYGPU_CLANG, "-c", "-xc", "/dev/null"}, Output);
  Command Words = {MYGPU_CLANG, "--driver-mode=g++", "-Qunused-arguments"};
  append_range(Words, concat<const std::string>(Line.HostOptions, Objects));
  append_values(Words, Libraries + "/libMyGPUHIP.so", "-Xlinker",
                "-rpath=" + Libraries);
  return produce(Words, Output);
}

static bool definesMain(StringRef Path) {
  auto File = expectedToOptional(object::ObjectFile::createObjectFile(Path));
  // With -flto it is bitcode. The linker will know.
  return !File || any_of(File->getBinary()->symbols(), [](const auto &Sym) {
    return expectedToOptional(Sym.getName()) == "main";
  });
}

Expected<bool> ProgramBuilder::build() {
  if (std::error_code EC = sys::fs::createUniqueDirectory("mygpu-cc", Scratch))
    return makeError("mygpu-cc",
                     "cannot make a temporary folder: " + EC.message());
  Command Objects;
  for (const HostInput &Source : Line.HostInputs) {
    Objects.push_back(Source.Word);
    if (Source.Kind != HostInput::ForLinker)
      if (Error E = compile(Source).moveInto(Objects.back()))
        return E;
  }
  if (!Line.WantsLink)
    return true;
  if (!Line.WantsDeviceLink && Line.Inputs.size() == Objects.size() &&
      none_of(Objects, definesMain))
    return false;
  if (Error E = link(Objects))
    return E;
  return true;
}

Expected<bool> mygpu::buildProgram(const CommandLine &Line) {
  return ProgramBuilder(Line).build();
}
