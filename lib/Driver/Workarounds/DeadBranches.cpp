//===-- DeadBranches.cpp - Host calls under `if (false)` ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Thrust has the device's pass instantiate its kernels like this:
///
///   template <class T> __host__ __device__ void f(T x) {
///     if (false) { launchFromHost(x); }
///
/// Once a kernel calls `f`, clang refuses the call that is never made, and what
/// that call reaches. This removes such a branch after it has been
/// instantiated, with the errors that clang holds back for it.
///
/// Test: test/Runtime/HIP/leniency.cu
///
//===----------------------------------------------------------------------===//

#include "ASTWorkarounds.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

static bool isFalse(const Expr *Condition) {
  const Expr *Bare = Condition ? Condition->IgnoreParenImpCasts() : nullptr;
  if (const auto *Number = dyn_cast_if_present<IntegerLiteral>(Bare))
    return Number->getValue().isZero();
  const auto *Truth = dyn_cast_if_present<CXXBoolLiteralExpr>(Bare);
  return Truth && !Truth->getValue();
}

static bool hasLabel(const Stmt *Root) {
  return Root && (isa<LabelStmt, SwitchCase>(Root) ||
                  llvm::any_of(Root->children(), hasLabel));
}

namespace {

class Remover final : public SemaConsumer, DynamicRecursiveASTVisitor {
  void InitializeSema(Sema &Given) override { Analysis = &Given; }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group) {
      auto *Function = dyn_cast<FunctionDecl>(D);
      if (!Function || !Function->isTemplateInstantiation())
        continue;
      auto Found = Analysis->DeviceDeferredDiags.find(Function);
      if (Found == Analysis->DeviceDeferredDiags.end())
        continue;
      HeldBack = &Found->second;
      TraverseStmt(Function->getBody());
    }
    return true;
  }

  bool VisitIfStmt(IfStmt *If) override {
    const Stmt *Branch = If->getThen();
    if (!isFalse(If->getCond()) || hasLabel(Branch))
      return true;
    // A note lies elsewhere, and goes the way of what it follows.
    bool IsInside = false;
    llvm::erase_if(*HeldBack, [&](const PartialDiagnosticAt &Held) {
      if (!Analysis->Diags.getDiagnosticIDs()->isNote(Held.second.getDiagID()))
        IsInside = Analysis->SourceMgr.isPointWithin(
            Held.first, Branch->getBeginLoc(), Branch->getEndLoc());
      return IsInside;
    });
    If->setThen(new (Analysis->Context) NullStmt(Branch->getEndLoc()));
    return true;
  }

  Sema *Analysis = nullptr;
  std::vector<PartialDiagnosticAt> *HeldBack = nullptr;
};

} // namespace

std::unique_ptr<ASTConsumer> mygpu::createDeadBranchRemover() {
  return std::make_unique<Remover>();
}
