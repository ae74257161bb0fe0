//===-- Console.cpp - Where the debugger's commands come from -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Console.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/LineEditor/LineEditor.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include <iostream>

using namespace llvm;
using namespace mygpu::debug;

Console::Console() = default;
Console::~Console() = default;

void Console::addCommand(StringRef Text) {
  HasScript = true;
  Pending.push_back({Text.str()});
}

Error Console::addFile(StringRef Path) {
  auto File = MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createFileError(Path, File.getError());
  StringRef All = (*File)->getBuffer();
  All.consume_front("\xef\xbb\xbf");
  if (All.contains('\0'))
    return createStringError(Path + ": expected commands, as text in UTF-8");
  HasScript = true;
  unsigned Number = 0;
  for (StringRef Text : split(All, '\n'))
    Pending.push_back({Text.str(), (Path + ":" + Twine(++Number)).str()});
  return Error::success();
}

void Console::insert(ArrayRef<std::string> Texts) {
  for (const std::string &Text : reverse(Texts))
    Pending.push_front({Text});
}

std::optional<Console::Line> Console::read(StringRef IfEmpty) {
  if (!Pending.empty()) {
    Line Next = std::move(Pending.front());
    Pending.pop_front();
    return Next;
  }
  if (!sys::Process::StandardInIsUserInput()) {
    if (std::string Text; !HasScript && std::getline(std::cin, Text))
      return Line{Text};
    return std::nullopt;
  }
  if (!Editor) {
    Editor = std::make_unique<LineEditor>("mygpu");
    Editor->setPrompt("(mygpu) ");
    Editor->setListCompleter([this](StringRef Typed, size_t) {
      std::vector<LineEditor::Completion> Found;
      for (StringRef Word : Words)
        if (Word.starts_with(Typed))
          Found.emplace_back(Word.substr(Typed.size()).str() + " ", Word.str());
      return Found;
    });
  }
  std::optional<std::string> Text = Editor->readLine();
  if (!Text)
    return std::nullopt;
  return Line{Text->empty() ? IfEmpty.str() : *Text, "", /*IsTyped=*/true};
}
