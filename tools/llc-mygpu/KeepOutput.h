//===-- KeepOutput.h - Keep an old output if a tool fails -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_LLC_MYGPU_KEEPOUTPUT_H
#define MYGPU_TOOLS_LLC_MYGPU_KEEPOUTPUT_H

#include <string>
#include <vector>

namespace mygpu {

/// Runs \p Words in this process's stead, and ends as that does. Returns only
/// on a failure of its own, with a message.
std::string execute(std::vector<std::string> &Words);

/// Is like execute(). But LLVM's tools empty their output when they start, so
/// the file that -o names is written under another name, and moved into place
/// on success.
std::string runKeepingOutput(std::vector<std::string> Words);

/// Whether \p Word is -o, and so the next one the output.
inline bool isOutputOption(const std::string &Word) {
  return Word == "-o" || Word == "--o";
}

} // namespace mygpu

#endif // MYGPU_TOOLS_LLC_MYGPU_KEEPOUTPUT_H
