//===-- ResponseFiles.cpp - Words that come from a file -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ResponseFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

/// Turns --options-file A,B into @A @B. If it has no value, it stays for the
/// parser to report.
static void respell(SmallVectorImpl<const char *> &Words, StringSaver &Saver) {
  SmallVector<const char *> Result;
  for (size_t I = 0; I != Words.size(); ++I) {
    auto [Name, Files] = StringRef(Words[I]).split('=');
    bool NamesFiles = Name.starts_with("-") &&
                      is_contained({"optf", "options-file"}, Name.ltrim('-'));
    if (NamesFiles && Name == Words[I] && I + 1 != Words.size())
      Files = Words[++I];
    if (!NamesFiles || Files.empty()) {
      Result.push_back(Words[I]);
      continue;
    }
    for (StringRef File : split(Files, ','))
      Result.push_back(Saver.save("@" + File).begin());
  }
  Words = Result;
}

static void tokenize(StringRef Text, StringSaver &Saver,
                     SmallVectorImpl<const char *> &Words, bool) {
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  respell(Words, Saver);
}

Error mygpu::expandResponseFiles(SmallVectorImpl<const char *> &Words,
                                 BumpPtrAllocator &Memory) {
  StringSaver Saver(Memory);
  respell(Words, Saver);
  return cl::ExpansionContext(Memory, tokenize).expandResponseFiles(Words);
}
