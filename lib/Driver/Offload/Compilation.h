//===-- Compilation.h - The jobs that make a program ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A source of CUDA or HIP goes through these stages, which --save-temps keeps:
///
///   source -+-> .device.bc -> .device.mgo -+
///           +-> .host.bc ------------------+-> .host.ll -> .host.o
///
/// With several processors, each one's name takes the place of `device`.
///
/// The stock clang makes the last stage and links. Plain C and C++ go straight
/// to .host.o. All jobs write in a temporary folder, and no output is
/// touched until all have passed.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_OFFLOAD_COMPILATION_H
#define MYGPU_LIB_DRIVER_OFFLOAD_COMPILATION_H

#include "Bundle.h"
#include "Driver/Invocation.h"
#include "JobRunner.h"
#include <map>

namespace mygpu {

class Compilation {
public:
  static llvm::Error build(const Invocation &Inv);

private:
  struct PendingOutput {
    std::string Bytes;
    bool IsProgram = false;
  };
  /// By the paths that they are to have.
  using OutputMap = std::map<std::string, PendingOutput>;

  Compilation(const Invocation &Inv, OutputMap &Outputs)
      : Inv(Inv), Outputs(Outputs) {}

  /// The files that one source goes through.
  struct Stages {
    std::string Stem;
    const Invocation &Inv;

    std::string getHost(const char *Extension) const {
      return Stem + ".host" + Extension;
    }
    std::string getDevice(llvm::StringRef Processor,
                          const char *Extension) const {
      return Stem + "." + getSideName(Inv, Processor) + Extension;
    }
  };
  static std::string getSideName(const Invocation &Inv,
                                 llvm::StringRef Processor) {
    return Inv.Processors.size() == 1 ? "device"
                                      : Bundle::getTargetOfCode(Processor);
  }

  // Compilation.cpp
  llvm::Error runJobs();
  llvm::Expected<std::string> compile(const InputFile &Source);
  std::string chooseStem(llvm::StringRef Path);
  llvm::Error runFrontends(const InputFile &Source, const Stages &Files) const;
  llvm::Error preprocess(DeviceCompiler &Compiler, const InputFile &Source,
                         llvm::StringRef Processor, std::string &Text) const;
  llvm::Error parse(DeviceCompiler &Compiler, const InputFile &Source,
                    llvm::StringRef Processor, const Stages &Files) const;
  llvm::Expected<std::string> runHostFrontend(DeviceCompiler &Compiler,
                                              const Command &Words) const;
  llvm::Error run(const Command &Words);
  llvm::Error addOutput(const std::string &Path, PendingOutput Contents);
  llvm::Error keep(llvm::StringRef Stage, const std::string &Path,
                   bool IsProgram = false);
  llvm::Error keepAsCXX(llvm::StringRef Assembly, const std::string &Path);
  llvm::Error append(llvm::StringRef Stage, const std::string &Path);

  // DeviceSide.cpp
  llvm::Error runDeviceBackend(llvm::StringRef Name,
                               llvm::ArrayRef<Input> Modules,
                               llvm::StringRef Processor, OutputKind Kind,
                               llvm::StringRef Path);
  llvm::Expected<Bundle::Entry> makeImage(const InputFile &Source,
                                          const Stages &Files,
                                          llvm::StringRef Processor);
  llvm::Error joinSides(const InputFile &Source, const Stages &Files,
                        llvm::StringRef Path);
  llvm::Error compareHostSides(const InputFile &Source, const Stages &Files,
                               const std::string &OtherPath,
                               llvm::StringRef OtherProcessor) const;

  // Link.cpp
  llvm::Error archive(const Command &Inputs, const std::string &Output);
  llvm::Error tryDeviceLink(llvm::ArrayRef<std::string> Bitcode,
                            llvm::StringRef Processor,
                            const std::string &Output);
  llvm::Error linkDevice(const Command &Inputs, const std::string &Output);
  llvm::Error link(Command Inputs, const std::string &Output);

  const Invocation &Inv;
  OutputMap &Outputs;
  JobRunner Jobs;
  llvm::StringSet<> Stems;
};

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_OFFLOAD_COMPILATION_H
