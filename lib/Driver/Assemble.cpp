//===-- Assemble.cpp - What llvm-mc would do ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Assemble.h"
#include "Compilation.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace mygpu;

Error Compilation::assemble(StringRef Path, raw_pwrite_stream &OS) {
  Command Words = startCommand("llvm-mc");
  append_values(Words, "-filetype=obj", Path.str(), "-o", Output);
  printStep(Words);

  Expected<std::unique_ptr<MemoryBuffer>> Text = readInput(Path);
  if (!Text)
    return Text.takeError();
  return mygpu::assemble(*TM, std::move(*Text), OS);
}

Error mygpu::assemble(TargetMachine &TM, std::unique_ptr<MemoryBuffer> Text,
                      raw_pwrite_stream &OS) {
  StringRef Path = Text->getBufferIdentifier();
  SourceMgr Sources;
  Sources.setVirtualFileSystem(vfs::getRealFileSystem());
  Sources.AddNewSourceBuffer(std::move(Text), SMLoc());

  const Target &T = TM.getTarget();
  const MCSubtargetInfo &STI = *TM.getMCSubtargetInfo();
  const MCTargetOptions &Settings = TM.Options.MCOptions;
  MCContext MC(TM.getTargetTriple(), TM.getMCAsmInfo(), TM.getMCRegisterInfo(),
               &STI, &Sources, &Settings);
  std::unique_ptr<MCObjectFileInfo> Sections(
      T.createMCObjectFileInfo(MC, /*PIC=*/false));
  MC.setObjectFileInfo(Sections.get());

  std::unique_ptr<MCStreamer> Streamer;
  if (Error E =
          TM.createMCStreamer(OS, nullptr, CodeGenFileType::ObjectFile, MC)
              .moveInto(Streamer))
    return makeError(Path, toString(std::move(E)));
  std::unique_ptr<MCAsmParser> Parser(
      createMCAsmParser(Sources, MC, *Streamer, *TM.getMCAsmInfo()));
  std::unique_ptr<MCTargetAsmParser> TargetParser(
      T.createMCAsmParser(STI, *Parser, *TM.getMCInstrInfo(), Settings));
  Parser->setTargetParser(*TargetParser);
  if (Parser->Run(/*NoInitialTextSection=*/false))
    return make_error<ReportedError>();
  return Error::success();
}
