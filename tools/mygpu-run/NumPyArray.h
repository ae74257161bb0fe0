//===-- NumPyArray.h - Reads and writes .npy files ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TOOLS_MYGPU_RUN_NUMPYARRAY_H
#define MYGPU_TOOLS_MYGPU_RUN_NUMPYARRAY_H

#include "ArrayLayout.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>

namespace mygpu {

/// A .npy file, of format version 1, 2 or 3.
class NumPyArray {
public:
  static llvm::Expected<NumPyArray> read(llvm::StringRef Path);
  static llvm::Expected<NumPyArray>
  parse(std::unique_ptr<llvm::MemoryBuffer> File);

  /// The header of an array of \p Count unsigned bytes.
  static std::string headerOfBytes(uint64_t Count);

  /// Everything before the elements. Followed by as many bytes as data() has,
  /// it makes another file of this type and shape.
  llvm::StringRef header() const {
    return File->getBuffer().take_front(HeaderSize);
  }

  /// The elements, in the order that layout() gives.
  llvm::StringRef data() const {
    return File->getBuffer().drop_front(HeaderSize);
  }

  const ArrayLayout &layout() const { return Layout; }

private:
  NumPyArray(std::unique_ptr<llvm::MemoryBuffer> File, size_t HeaderSize,
             ArrayLayout Layout)
      : File(std::move(File)), HeaderSize(HeaderSize),
        Layout(std::move(Layout)) {}

  std::unique_ptr<llvm::MemoryBuffer> File;
  size_t HeaderSize;
  ArrayLayout Layout;
};

} // namespace mygpu

#endif // MYGPU_TOOLS_MYGPU_RUN_NUMPYARRAY_H
