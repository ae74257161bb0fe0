//===-- Console.h - Where the debugger's commands come from ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEBUGGER_CONSOLE_H
#define MYGPU_LIB_DEBUGGER_CONSOLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <deque>
#include <memory>

namespace llvm {
class LineEditor;
} // namespace llvm

namespace mygpu::debug {

/// Gives the commands that were added. Then it reads the standard input, if
/// that is a terminal or none were.
class Console {
public:
  struct Line {
    std::string Text;
    /// As in "steps.gdb:3", if it is from a file.
    std::string Origin;
    bool IsTyped = false;
  };

  Console();
  ~Console();

  void addCommand(llvm::StringRef Text);
  llvm::Error addFile(llvm::StringRef Path);
  /// Makes \p Texts come before all others.
  void insert(llvm::ArrayRef<std::string> Texts);
  /// The words that the tab key completes.
  void setWords(std::vector<std::string> Known) { Words = std::move(Known); }

  /// Nothing at the end of the input. At a terminal, an empty line gives
  /// \p IfEmpty.
  std::optional<Line> read(llvm::StringRef IfEmpty = "");
  /// Whether someone has been given a prompt.
  bool isInteractive() const { return Editor != nullptr; }

private:
  std::deque<Line> Pending;
  bool HasScript = false;
  std::vector<std::string> Words;
  std::unique_ptr<llvm::LineEditor> Editor;
};

} // namespace mygpu::debug

#endif // MYGPU_LIB_DEBUGGER_CONSOLE_H
