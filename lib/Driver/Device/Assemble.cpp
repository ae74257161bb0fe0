//===-- Assemble.cpp - What llvm-mc would do ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Assemble.h"
#include "DeviceCompiler.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace mygpu;

Error DeviceCompiler::assemble(const Input &Source, raw_pwrite_stream &OS) {
  Command Words = startCommand("llvm-mc");
  std::vector<std::string> Folders;
  StringRef Previous;
  for (StringRef Word : Options.FrontendOptions) {
    if (is_contained({"-I", "-isystem", "-iquote"}, Previous))
      append_values(Words, "-I", Folders.emplace_back(Word));
    Previous = Word;
  }
  append_values(Words, "-filetype=obj", Source.Name, "-o", Output);
  printStep(Words);

  SourceMgr Sources;
  Sources.setIncludeDirs(Folders);
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(getBuffer(Source)),
                             SMLoc());
  std::string Processor;
  Error E = mygpu::assemble(*TM, Sources, OS, Log).moveInto(Processor);
  if (FirstCode.File.empty())
    FirstCode = {Source.Name, Processor};
  for (unsigned ID = 2; ID <= Sources.getNumBuffers(); ++ID)
    // The other buffers are expansions of macros.
    if (StringRef Path = Sources.getMemoryBuffer(ID)->getBufferIdentifier();
        sys::fs::exists(Path))
      Clang.Dependencies.push_back({Path.str(), false});
  return E;
}

Expected<std::string> mygpu::assemble(TargetMachine &TM, SourceMgr &Sources,
                                      raw_pwrite_stream &OS,
                                      DiagnosticLog &Log) {
  Sources.setVirtualFileSystem(vfs::getRealFileSystem());
  Sources.setDiagHandler(
      [](const SMDiagnostic &Found, void *Log) {
        static_cast<DiagnosticLog *>(Log)->report(Found);
      },
      &Log);

  const Target &T = TM.getTarget();
  const MCSubtargetInfo &STI = *TM.getMCSubtargetInfo();
  const MCTargetOptions &Settings = TM.Options.MCOptions;
  MCContext MC(TM.getTargetTriple(), TM.getMCAsmInfo(), TM.getMCRegisterInfo(),
               &STI, &Sources, &Settings);
  MC.setDiagnosticHandler(
      [&](const SMDiagnostic &Found, auto &&...) { Log.report(Found); });
  std::unique_ptr<MCObjectFileInfo> Sections(
      T.createMCObjectFileInfo(MC, /*PIC=*/false));
  MC.setObjectFileInfo(Sections.get());

  std::unique_ptr<MCStreamer> Streamer;
  if (Error E =
          TM.createMCStreamer(OS, nullptr, CodeGenFileType::ObjectFile, MC)
              .moveInto(Streamer))
    return E;
  std::unique_ptr<MCAsmParser> Parser(
      createMCAsmParser(Sources, MC, *Streamer, *TM.getMCAsmInfo()));
  std::unique_ptr<MCTargetAsmParser> TargetParser(
      T.createMCAsmParser(STI, *Parser, *TM.getMCInstrInfo(), Settings));
  Parser->setTargetParser(*TargetParser);
  if (Parser->Run(/*NoInitialTextSection=*/false) && !Log.hasError())
    return makeError("", "the assembler failed");
  if (Error E = Log.check())
    return E;
  return TargetParser->getSTI().getCPU().str();
}
