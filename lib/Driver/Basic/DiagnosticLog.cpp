//===-- DiagnosticLog.cpp - Diagnostics, as data and as text --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DiagnosticLog.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace mygpu;

char ReportedError::ID;

void ReportedError::log(raw_ostream &OS) const { OS << "compilation failed"; }

std::error_code ReportedError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

static void print(raw_ostream &OS, const Diagnostic &Found) {
  static constexpr StringLiteral Names[] = {"error", "warning", "remark",
                                            "note"};
  if (!Found.File.empty()) {
    OS << Found.File;
    if (Found.Line)
      OS << ':' << Found.Line << ':' << Found.Column;
    OS << ": ";
  }
  OS << Names[Found.Severity] << ": " << Found.Message;
}

namespace {
struct PendingError : ErrorInfo<PendingError> {
  static inline char ID;
  Diagnostic Found;

  explicit PendingError(Diagnostic Found) : Found(std::move(Found)) {}

  void log(raw_ostream &OS) const override { print(OS, Found); }
  std::error_code convertToErrorCode() const override {
    return inconvertibleErrorCode();
  }
};
} // namespace

Error mygpu::makeError(const Twine &File, const Twine &Message) {
  return make_error<PendingError>(
      Diagnostic{Diagnostic::Error, File.str(), 0, 0, Message.str()});
}

int mygpu::reportAndGetStatus(Error E) {
  int Status = E ? 1 : 0;
  handleAllErrors(
      std::move(E), [](const ReportedError &) {},
      [](const PendingError &Pending) { errs() << Pending.message() << '\n'; },
      [](const ErrorInfoBase &Other) {
        errs() << "mygpu-cc: error: " << Other.message() << '\n';
      });
  return Status;
}

void DiagnosticLog::report(Diagnostic Found, StringRef Text) {
  HasError |= Found.Severity == Diagnostic::Error;
  Result.Log += Text;
  Result.Diagnostics.push_back(std::move(Found));
}

void DiagnosticLog::report(Diagnostic Found) {
  std::string Text;
  raw_string_ostream OS(Text);
  print(OS, Found);
  OS << '\n';
  report(std::move(Found), Text);
}

void DiagnosticLog::report(Error E) {
  handleAllErrors(
      std::move(E), [](const ReportedError &) {},
      [&](const PendingError &Pending) { report(Pending.Found); },
      [&](const FileError &Bad) {
        report({Diagnostic::Error, Bad.getFileName().str(), 0, 0,
                Bad.messageWithoutFileInfo()});
      },
      [&](const ErrorInfoBase &Other) {
        report({Diagnostic::Error, "", 0, 0, Other.message()});
      });
}

static Diagnostic::SeverityType translate(DiagnosticSeverity Severity) {
  switch (Severity) {
  case DS_Error:
    return Diagnostic::Error;
  case DS_Warning:
    return Diagnostic::Warning;
  case DS_Remark:
    return Diagnostic::Remark;
  case DS_Note:
    break;
  }
  return Diagnostic::Note;
}

void DiagnosticLog::report(const SMDiagnostic &Found) {
  std::string Text;
  raw_string_ostream OS(Text);
  Found.print(nullptr, OS, /*ShowColors=*/false);
  bool HasPlace = Found.getLineNo() > 0;
  report({translate(getDiagnosticSeverity(Found.getKind())),
          Found.getFilename().str(),
          HasPlace ? static_cast<unsigned>(Found.getLineNo()) : 0,
          HasPlace ? static_cast<unsigned>(Found.getColumnNo() + 1) : 0,
          Found.getMessage().str()},
         Text);
}

void DiagnosticLog::report(const DiagnosticInfo &Info, StringRef File) {
  if (HasError && Info.getSeverity() == DS_Error)
    return;

  Diagnostic Found = {translate(Info.getSeverity()), File.str()};
  auto Locate = [&](const DiagnosticInfoWithLocationBase &Located) {
    if (!Located.isLocationAvailable())
      return;
    StringRef Path;
    Located.getLocation(Path, Found.Line, Found.Column);
    // Clang cuts off the start that a path shares with the current folder.
    std::string Whole = Located.getAbsolutePath();
    Found.File = sys::fs::exists(Whole) && !sys::fs::equivalent(Path, Whole)
                     ? Whole
                     : Path.str();
  };
  raw_string_ostream OS(Found.Message);
  auto Name = [&](const Function &F) {
    OS << "in function '" << demangle(F.getName()) << "': ";
  };

  if (const auto *Refusal = dyn_cast<DiagnosticInfoUnsupported>(&Info)) {
    Locate(*Refusal);
    Name(Refusal->getFunction());
    OS << Refusal->getMessage();
  } else if (const auto *Remark =
                 dyn_cast<DiagnosticInfoOptimizationBase>(&Info)) {
    Locate(*Remark);
    OS << Remark->getMsg();
    if (Info.getSeverity() == DS_Remark)
      OS << " [-Rpass"
         << (Remark->isPassed()   ? ""
             : Remark->isMissed() ? "-missed"
                                  : "-analysis")
         << '=' << Remark->getPassName() << ']';
  } else if (const auto *Asm = dyn_cast<DiagnosticInfoInlineAsm>(&Info);
             Asm && Asm->getInstruction()) {
    Name(*Asm->getInstruction()->getFunction());
    OS << Asm->getMsgStr();
  } else {
    DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
  }
  Found.Message.resize(StringRef(Found.Message).rtrim().size());
  report(std::move(Found));
}

Error DiagnosticLog::check() const {
  return HasError ? make_error<ReportedError>() : Error::success();
}
