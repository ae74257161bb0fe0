//===-- HostCode.cpp - Mends clang's IR for the host ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HostCode.h"
#include "DiagnosticLog.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace mygpu;

/// Clang registers a file's kernels after its static constructors, which may
/// launch them. This moves that ahead of every ordinary constructor.
static void registerFirst(Module &Host) {
  constexpr int FirstUnreservedPriority = 101;
  transformGlobalCtors(Host, [](Constant *Entry) -> Constant * {
    Constant *Callee = Entry->getAggregateElement(1);
    if (Callee->getName() != "__hip_module_ctor")
      return Entry;
    auto *Type = cast<StructType>(Entry->getType());
    return ConstantStruct::get(
        Type,
        ConstantInt::get(Type->getElementType(0), FirstUnreservedPriority),
        Callee, Entry->getAggregateElement(2));
  });
}

Error mygpu::mendHostCode(StringRef Path) {
  LLVMContext Context;
  SMDiagnostic Why;
  std::unique_ptr<Module> Host = parseIRFile(Path, Why, Context);
  if (!Host)
    return makeError(Path, Why.getMessage());
  registerFirst(*Host);
  // With -fgpu-rdc, clang leaves this to a linker of its own.
  for (GlobalVariable &Handle : Host->globals())
    if (Handle.isDeclaration() &&
        Handle.getName().starts_with("__hip_gpubin_handle"))
      Handle.setInitializer(Constant::getNullValue(Handle.getValueType()));
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << *Host;
    return Error::success();
  });
}
