//===-- ASTWorkarounds.h - What comes before clang's IR -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each of these sees CUDA's or HIP's declarations before clang generates code.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_WORKAROUNDS_ASTWORKAROUNDS_H
#define MYGPU_LIB_DRIVER_WORKAROUNDS_ASTWORKAROUNDS_H

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include <memory>

namespace mygpu {

/// Visits each declaration that is not in a system header, as it is parsed.
class ProgramVisitor : public clang::ASTConsumer,
                       protected clang::DynamicRecursiveASTVisitor {
  void Initialize(clang::ASTContext &Given) override { Context = &Given; }

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    for (clang::Decl *D : Group)
      if (!Context->getSourceManager().isInSystemHeader(D->getLocation()))
        TraverseDecl(D);
    return true;
  }

protected:
  clang::ASTContext *Context = nullptr;
};

std::unique_ptr<clang::ASTConsumer> createConstantShiftRewriter();
std::unique_ptr<clang::ASTConsumer> createDeadBranchRemover();
std::unique_ptr<clang::ASTConsumer> createManagedAddressChecker();
/// This one is for the host's side too.
std::unique_ptr<clang::ASTConsumer> createSharedObjectFinisher();

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_WORKAROUNDS_ASTWORKAROUNDS_H
