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
#include "HostCode.h"
#include "Relocatable.h"
#include "RepeatFilter.h"
#include "Survey.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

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
  Error run(const Command &Words);
  Error produce(StringRef Path, function_ref<Error(StringRef)> Write);
  Error produce(StringRef Path, Command Words);
  Command startDeviceCommand() const;
  Error checkDeviceLink(ArrayRef<std::string> Files);
  Error archive(ArrayRef<std::string> Objects) const;
  std::string chooseStem(StringRef Path);
  Command getSharedOptions(const HostInput &Source, bool IsHIP) const;
  Expected<std::string> compileDevice(StringRef Path,
                                      ArrayRef<std::string> Shared,
                                      const std::string &Stem);
  Expected<std::string> compile(const HostInput &Source);
  Error link(ArrayRef<std::string> Objects);

  const CommandLine &Line;
  const std::string Libraries = getPrefix().str() + "/lib";
  const std::string Headers = Libraries + "/mygpu/include";
  SmallString<128> Scratch;
  StringSet<> Stems;
  RepeatFilter Repeats;
};

} // namespace

Error ProgramBuilder::run(const Command &Words) {
  if (Line.WantsSteps)
    printCommand(errs(), Words);
  std::string Why;
  std::string Log = (Scratch + "/log").str();
  std::ignore = sys::fs::remove(Log);
  SmallVector<StringRef> Arguments(Words.begin(), Words.end());
  int Status =
      sys::ExecuteAndWait(Words.front(), Arguments, std::nullopt,
                          {std::nullopt, std::nullopt, Log}, 0, 0, &Why);
  if (auto Text = MemoryBuffer::getFile(Log))
    errs() << Repeats.filter((*Text)->getBuffer());
  if (Status < 0)
    return makeError(Words.front(), Why);
  return Status ? make_error<ReportedError>() : Error::success();
}

/// Clang and the linker delete their output if they fail, so they get another.
Error ProgramBuilder::produce(StringRef Path,
                              function_ref<Error(StringRef)> Write) {
  bool Replaces = sys::fs::is_regular_file(Path);
  SmallString<128> Fresh(Path);
  if (Replaces)
    sys::fs::createUniquePath(Path + "-%%%%%%", Fresh, /*MakeAbsolute=*/false);
  if (Error E = Write(Fresh)) {
    if (sys::fs::is_regular_file(Fresh))
      std::ignore = sys::fs::remove(Fresh);
    return E;
  }
  if (!Replaces)
    return Error::success();
  if (Line.WantsSteps)
    printCommand(errs(), {"mv", Fresh.str().str(), Path.str()});
  if (std::error_code EC = sys::fs::rename(Fresh, Path))
    return makeError(Path, "cannot write: " + EC.message());
  return Error::success();
}

Error ProgramBuilder::produce(StringRef Path, Command Words) {
  return produce(Path, [&](StringRef Fresh) {
    append_values(Words, "-o", Fresh.str());
    return run(Words);
  });
}

/// How the names of a source's stages start.
std::string ProgramBuilder::chooseStem(StringRef Path) {
  std::string Stem = sys::path::stem(Path).str();
  while (!Stems.insert(Stem).second)
    Stem += '_';
  return (Line.SavesTemps ? "." : Scratch.str()).str() + "/" + Stem;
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

Command ProgramBuilder::startDeviceCommand() const {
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
  return Start;
}

/// The runtime links relocatable device code. This tries that beforehand, so
/// that a missing function fails the build.
Error ProgramBuilder::checkDeviceLink(ArrayRef<std::string> Files) {
  Command Words = startDeviceCommand();
  for (const std::string &Bitcode : Files) {
    Words.push_back((Scratch + "/" + Twine(Words.size()) + ".bc").str());
    if (Error E = writeToOutput(Words.back(), [&](raw_ostream &OS) {
          OS << Bitcode;
          return Error::success();
        }))
      return E;
  }
  append_values(Words, "-o", (Scratch + "/linked.mgo").str());
  if (errorToBool(run(Words)))
    return makeError("mygpu-cc", "cannot link the device code");
  return Error::success();
}

/// Returns the file that the host's object is to hold.
Expected<std::string>
ProgramBuilder::compileDevice(StringRef Path, ArrayRef<std::string> Shared,
                              const std::string &Stem) {
  Command From;
  for (const std::string &Word : Shared)
    From.push_back("-Xfrontend=" + Word);
  // The device's pass must see the same program. With a later version, <omp.h>
  // would need the pragmas.
  if (Line.UsesOpenMP)
    From.emplace_back("-D_OPENMP=201511");
  append_values(From, "-xhip", Path.str());

  auto Make = [&](StringRef Suffix, const Command &Flags) {
    Command Words = startDeviceCommand();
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

/// Returns the object's path.
Expected<std::string> ProgramBuilder::compile(const HostInput &Source) {
  std::string Stem = chooseStem(Source.Word);
  Repeats = {};
  const Command Start = {MYGPU_CLANG, "-O" + utostr(Line.Options.OptLevel),
                         "-Qunused-arguments"};
  Command Words = Start;
  append_values(Words, "-D__MYGPU__", "-isystem", Headers);
  // nvcc leaves the host's code unoptimized, and programs have come to need it.
  append_values(Words, "-fwrapv", "-fno-strict-aliasing");
  Survey Found;
  if (Error E = survey(Source, Line.Options.FrontendOptions, Headers, Scratch)
                    .moveInto(Found))
    return E;
  const auto &[Kind, Foreign, Remaps] = Found;
  if (!Foreign.empty()) {
    errs() << Source.Word << ": warning: MyGPU has no '"
           << sys::path::filename(Foreign) << "', and " << Foreign
           << " is NVIDIA's\n";
    Words.emplace_back("-Wfatal-errors");
  }
  bool HasDeviceCode = Kind == HostInput::HIP || Kind == HostInput::CUDA;
  if (HasDeviceCode) {
    Command Shared = getSharedOptions(Source, Kind == HostInput::HIP);
    append_range(Shared, Remaps);
    if (!Foreign.empty())
      Shared.emplace_back("-Wfatal-errors");
    Expected<std::string> Image = compileDevice(Source.Word, Shared, Stem);
    if (!Image)
      return Image.takeError();
    append_range(Words, getOffloadOptions(Language::HIP));
    append_range(Words, Shared);
    // Programs pass variables that were never set. For the device, the importer
    // allows that.
    Words.emplace_back("-Xclang=-no-enable-noundef-analysis");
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
  // Clang's driver would take -fopenmp for a second kind of offloading.
  if (Line.UsesOpenMP)
    Words.emplace_back("-Xclang=-fopenmp");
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
  if (Error E = produce(Object, Words))
    return E;
  return Object;
}

Error ProgramBuilder::archive(ArrayRef<std::string> Objects) const {
  std::string Output = Line.getOutputFor(Line.HostInputs.front());
  std::vector<NewArchiveMember> Members;
  for (StringRef Path : Objects) {
    // A makefile gives the same libraries to every command.
    if (Path.starts_with("-"))
      continue;
    if (!Path.ends_with(".o") && !Path.ends_with(".obj"))
      return makeError(Path, "only objects can go into a static library");
    if (Error E = NewArchiveMember::getFile(Path, /*Deterministic=*/true)
                      .moveInto(Members.emplace_back()))
      return makeError(Path, "cannot read: " + toString(std::move(E)));
    Members.back().MemberName = sys::path::filename(Path);
  }
  if (Error E = writeArchive(Output, Members, SymtabWritingMode::NormalSymtab,
                             object::Archive::K_GNU, /*Deterministic=*/true,
                             /*Thin=*/false))
    return makeError(Output, "cannot write: " + toString(std::move(E)));
  return Error::success();
}

Error ProgramBuilder::link(ArrayRef<std::string> Objects) {
  std::string Output = Line.getOutputFor(Line.HostInputs.front());
  // nvcc's -dlink. The runtime does that work, so its object has nothing to
  // add.
  if (Line.WantsDeviceLink)
    return produce(Output, Command{MYGPU_CLANG, "-c", "-xc", "/dev/null"});
  Command Words = {MYGPU_CLANG, "--driver-mode=g++", "-Qunused-arguments"};
  append_range(Words, concat<const std::string>(Line.HostOptions, Objects));
  if (Line.UsesOpenMP)
    Words.emplace_back("-fopenmp");
  append_values(Words, Libraries + "/libMyGPUHIP.so", "-Xlinker",
                "-rpath=" + Libraries);
  return produce(Output, [&](StringRef Fresh) -> Error {
    append_values(Words, "-o", Fresh.str());
    while (true) {
      if (Error E = run(Words))
        return E;
      std::vector<std::string> Bitcode = findEmbeddedBitcode(Fresh);
      size_t OldSize = Words.size();
      for (const std::string &Mark : findNeededMembers(Bitcode, Objects))
        if (std::string Word = "-Wl,--undefined=" + Mark;
            !is_contained(Words, Word))
          Words.push_back(Word);
      if (Words.size() != OldSize)
        continue;
      if (Bitcode.empty() || is_contained(Objects, "-shared"))
        return Error::success();
      return checkDeviceLink(Bitcode);
    }
  });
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
  if (Line.WantsArchive) {
    if (Error E = archive(Objects))
      return E;
    return true;
  }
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
