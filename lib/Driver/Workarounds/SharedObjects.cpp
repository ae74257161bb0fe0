//===-- SharedObjects.cpp - Shared variables with constructors ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Nothing initializes a `__shared__` variable. nvcc skips a constructor that
/// has work to do, with a warning, but clang refuses the variable. So our
/// `__shared__` has a second attribute, which keeps clang from that check, and
/// a consumer that tidies up before code is generated.
///
/// Test: test/Runtime/HIP/shared-objects.cu
///
//===----------------------------------------------------------------------===//

#include "ASTWorkarounds.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/ParsedAttrInfo.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

/// Marks a variable outside any function while it poses as `__device__`.
static constexpr llvm::StringLiteral Disguise = "mygpu-shared";

static bool isDisguise(const Attr *A) {
  const auto *Note = dyn_cast<AnnotateAttr>(A);
  return Note && Note->getAnnotation() == Disguise;
}

/// Whether \p Method, which the program wrote, does anything at run time.
static bool hasWork(const CXXMethodDecl &Method) {
  const FunctionDecl *Source = Method.getTemplateInstantiationPattern();
  Source = (Source ? Source : &Method)->getDefinition();
  const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(Source);
  return !Method.isConstexpr() &&
         (!Source || !Source->hasTrivialBody() ||
          (Constructor && any_of(Constructor->inits(), [](const auto *Part) {
             return Part->isWritten();
           })));
}

static bool needsConstruction(QualType Type) {
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class)
    return false;
  auto IsSkipped = [](const CXXMethodDecl *Method) {
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
    return (Constructor ? Constructor->isDefaultConstructor()
                        : isa<CXXDestructorDecl>(Method)) &&
           Method->isUserProvided() && hasWork(*Method);
  };
  return Class->isDynamicClass() || any_of(Class->methods(), IsSkipped) ||
         any_of(Class->bases(),
                [](auto &Base) { return needsConstruction(Base.getType()); }) ||
         (!Class->isUnion() && any_of(Class->fields(), [](auto *Field) {
           return needsConstruction(Field->getType());
         }));
}

namespace {

/// Clang applies this after `shared`, and before it looks for a constructor.
struct Unconstructed final : ParsedAttrInfo {
  Unconstructed() {
    static constexpr Spelling Name = {ParsedAttr::AS_GNU,
                                      "__mygpu_unconstructed"};
    Spellings = Name;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &) const override {
    auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || !Variable->hasAttr<CUDASharedAttr>() ||
        Variable->hasExternalStorage())
      return AttributeApplied;
    QualType Type = Variable->getType();
    bool IsConstructed = !Type->isDependentType() &&
                         S.isCompleteType(Variable->getLocation(), Type) &&
                         !Type.isTrivialType(S.Context);

    if (Variable->isLocalVarDecl()) {
      // A mere declaration is not initialized, and nor is an instance of a
      // loop's variable. A static local gets its storage all the same.
      if (IsConstructed)
        Variable->demoteThisDefinitionToDeclaration();
      Variable->setObjCForDecl(Variable->isTemplated());
    } else if (IsConstructed && !Variable->isTemplated()) {
      // Here nvcc takes the constructors that `__device__` allows.
      Variable->dropAttr<CUDASharedAttr>();
      Variable->addAttr(CUDADeviceAttr::Create(S.Context));
      Variable->addAttr(
          AnnotateAttr::CreateImplicit(S.Context, Disguise, nullptr, 0));
    }
    return AttributeApplied;
  }
};

class Finisher final : public SemaConsumer, DynamicRecursiveASTVisitor {
  void InitializeSema(Sema &Given) override { S = &Given; }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      TraverseDecl(D);
    return true;
  }

  /// Most of a file is the host's library, and this saves a walk through it.
  bool TraverseDecl(Decl *D) override {
    return (isa_and_present<FunctionDecl>(D) && !D->hasAttr<CUDADeviceAttr>() &&
            !D->hasAttr<CUDAGlobalAttr>() &&
            S->SourceMgr.isInSystemHeader(D->getLocation())) ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    if (any_of(Variable->attrs(), isDisguise))
      unmask(*Variable);
    else if (Variable->hasAttr<CUDASharedAttr>() && Variable->isStaticLocal())
      finishLocal(*Variable);
    return true;
  }

  void unmask(VarDecl &Variable) {
    llvm::erase_if(Variable.getAttrs(), isDisguise);
    Variable.dropAttr<CUDADeviceAttr>();
    Variable.addAttr(CUDASharedAttr::CreateImplicit(S->Context));
    // An initializer that is written out is still an error.
    const auto *Call = dyn_cast_or_null<CXXConstructExpr>(Variable.getInit());
    if (!Call || Call->getParenOrBraceRange().isValid() ||
        Variable.getInitStyle() == VarDecl::CInit)
      S->CUDA().checkAllowedInitializer(&Variable);
  }

  void finishLocal(VarDecl &Variable) {
    S->UndefinedButUsed.erase(&Variable);
    if (Variable.isTemplated() || Variable.isInvalidDecl() ||
        S->RequireCompleteType(Variable.getLocation(), Variable.getType(),
                               diag::err_typecheck_decl_incomplete_type) ||
        !needsConstruction(Variable.getType()))
      return;
    // Clang applies neither option to a warning that is not its own.
    if (S->Diags.getIgnoreAllWarnings())
      return;
    S->Diag(Variable.getLocation(),
            S->Diags.getCustomDiagID(
                S->Diags.getWarningsAsErrors() ? DiagnosticsEngine::Error
                                               : DiagnosticsEngine::Warning,
                "no constructor or destructor runs for the __shared__ "
                "variable %0"))
        << &Variable;
  }

  Sema *S = nullptr;
};

} // namespace

static ParsedAttrInfoRegistry::Add<Unconstructed>
    Registration("mygpu-unconstructed", "A variable with no constructor call");

std::unique_ptr<ASTConsumer> mygpu::createSharedObjectFinisher() {
  return std::make_unique<Finisher>();
}
