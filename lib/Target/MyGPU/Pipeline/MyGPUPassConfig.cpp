//===-- MyGPUPassConfig.cpp - The code generation pipeline ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Every pass that llc runs, in order. docs/design/pipeline.md is a tour.
///
//===----------------------------------------------------------------------===//

#include "Analysis/MyGPUAliasAnalysis.h"
#include "Debug/MyGPUDebugPasses.h"
#include "MyGPUPassAdaptors.h"
#include "MyGPUTargetMachine.h"
#include "Schedule/MyGPUScheduler.h"
#include "Verify/MyGPUVerifier.h"
#include "Workarounds/MyGPUWorkarounds.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/InitializePasses.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Utils.h"
#include "llvm/Transforms/Vectorize/LoadStoreVectorizer.h"

using namespace llvm;
using namespace llvm::MyGPU;

static cl::opt<bool>
    FormDotProducts("mygpu-dot-products", cl::Hidden, cl::init(true),
                    cl::desc("Use dp4a for sums of products of bytes"));

static cl::opt<bool> Reschedule("mygpu-reschedule", cl::Hidden, cl::init(true),
                                cl::desc("Schedule again after spilling"));

static cl::opt<bool> AssignReuse("mygpu-reuse", cl::Hidden, cl::init(true),
                                 cl::desc("Set reuse bits"));

/// LLVM's own pass obeys these options, and keeps them to itself.
static bool isLLVMSchedulerChosen() {
  auto &Options = cl::getRegisteredOptions();
  return Options.at("misched")->getNumOccurrences() ||
         !static_cast<cl::opt<bool> *>(Options.at("enable-misched"))
              ->getValue();
}

namespace {

class MyGPUPassConfig final : public TargetPassConfig {
public:
  MyGPUPassConfig(MyGPUTargetMachine &TM, PassManagerBase &PM);

private:
  bool isOptimizing() const { return getOptLevel() != CodeGenOptLevel::None; }
  bool isTuned() const {
    return getTM<MyGPUTargetMachine>().getSubtarget().isTuned();
  }

  const Processor &getProcessor() const {
    return getTM<MyGPUTargetMachine>().getSubtarget().getProcessor();
  }

  template <auto &Run> void addIRPass() { addPass(&LegacyPass<Run>::ID); }
  void watch(StringLiteral Name, function_ref<void()> Add);
  void insertImportPasses();
  void addLoweringPasses();

  void addIRPasses() override;
  void addCodeGenPrepare() override;
  bool addPreISel() override;
  bool addInstSelector() override;
  bool addIRTranslator() override;
  bool addILPOpts() override;
  void addPreRegAlloc() override;
  void addFastRegAlloc() override { addOptimizedRegAlloc(); }
  void addOptimizedRegAlloc() override;
  bool addRegAssignAndRewriteOptimized() override;
  void addPreEmitPass() override;
  void addPreEmitPass2() override;
};

} // namespace

TargetPassConfig *MyGPUTargetMachine::createPassConfig(PassManagerBase &PM) {
  return new MyGPUPassConfig(*this, PM);
}

ScheduleDAGInstrs *
MyGPUTargetMachine::createMachineScheduler(MachineSchedContext *Context) const {
  return Subtarget.isTuned() ? createMyGPUScheduler(Context) : nullptr;
}

MyGPUPassConfig::MyGPUPassConfig(MyGPUTargetMachine &TM, PassManagerBase &PM)
    : TargetPassConfig(TM, PM) {
  insertImportPasses();

  // Merged tails would run two warp operations as one, and a duplicated block
  // may have been a join.
  setEnableTailMerge(false);
  disablePass(&EarlyTailDuplicateLegacyID);
  // It would take a uniform copy into a divergent arm.
  disablePass(&PostRAMachineSinkingID);

  for (AnalysisID Needless :
       {&InitUndefID, &ShrinkWrapID, &StackMapLivenessID, &FuncletLayoutID,
        &PatchableFunctionID, &XRayInstrumentationID, &FEntryInserterID})
    disablePass(Needless);

  if (isOptimizing())
    disablePass(&LiveDebugValuesID);

  if (isTuned())
    disablePass(&PostRASchedulerID);
  else if (isOptimizing())
    substitutePass(&PostRASchedulerID, &PostMachineSchedulerID);
  else
    disablePass(&MachineSchedulerID);
}

/// Keeps variables right through the pass \p Name, which \p Add adds.
void MyGPUPassConfig::watch(StringLiteral Name, function_ref<void()> Add) {
  if (!isOptimizing())
    return Add();
  auto [Before, After] = watchLegacyPass(Name);
  addPass(Before);
  Add();
  addPass(After);
}

/// These must come before LLVM expands wide divisions and conversions.
void MyGPUPassConfig::insertImportPasses() {
  // LLVM has no hook between its first two passes, and exports neither's ID.
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializePreISelIntrinsicLoweringLegacyPassPass(Registry);
  const PassInfo *First =
      Registry.getPassInfo(StringRef("pre-isel-intrinsic-lowering"));
  for (AnalysisID Pass :
       {&LegacyPass<chooseLinking>::ID, &LegacyPass<importLayout>::ID,
        &LegacyPass<importLanguageRules>::ID, &LegacyPass<importFloatModes>::ID,
        &LegacyPass<expandLongVectors>::ID, &LegacyPass<normalize>::ID,
        &LegacyPass<expandWideIntegers>::ID})
    insertPass(First->getTypeInfo(), Pass);
}

/// From any IR to what selection takes. If a pass refuses the module, it leaves
/// the module empty.
void MyGPUPassConfig::addLoweringPasses() {
  if (isOptimizing())
    addPass(createMyGPUAAWrapperPass());

  addIRPass<checkBuiltins>();
  addIRPass<importNVVM>();
  addIRPass<internalizeDeviceFunctions>();
  addIRPass<applyTuning>();
  addIRPass<checkTuning>();
  addIRPass<lowerVarargs>();
  addIRPass<inlineCalls>();
  addIRPass<foldLaunchBounds>();
  addIRPass<copyLargeAggregates>();
  if (isOptimizing()) {
    addIRPass<loadSmallCopies>();
    addPass(createSROAPass());
  }

  addIRPass<expandAsyncCopies>();
  addIRPass<expandNamedBarriers>();
  addIRPass<expandWideAtomics>();
  addIRPass<expandMath>();
  addIRPass<expandIntrinsics>();
  // These and LLVM's expansions may have left more wide integers.
  addIRPass<expandWideIntegers>();
  addIRPass<copyLargeAggregates>();
  addIRPass<expandDivision>();
  // A quotient and its remainder are still one call each, and easy to merge.
  if (isOptimizing())
    addPass(createEarlyCSEPass());
  addIRPass<inlineCalls>();
  addIRPass<checkSupport>();
  addIRPass<boundAllocas>();

  addIRPass<lowerCalls>();
  addIRPass<propagateAttributes>();
  if (!isOptimizing())
    addIRPass<exposeControlFlow>();
  addIRPass<foldLaunchBounds>();
  addIRPass<lowerKernelArguments>();
  addIRPass<assignAddressSpaces>();
  if (isOptimizing()) {
    addIRPass<anchorConstantPointers>();
    addPass(createInferAddressSpacesPass());
  }
  addIRPass<expandMemIntrinsics>();
  addIRPass<layoutSharedMemory>();
}

void MyGPUPassConfig::addIRPasses() {
  addLoweringPasses();
  addIRPass<expandAtomics>();

  if (isOptimizing()) {
    if (FormDotProducts)
      addIRPass<formDotProducts>();
    addIRPass<resolveTileAddresses>();
    addIRPass<packPhis>();
    addIRPass<boundSearches>();
    // Bring constant offsets to where an access can absorb them, and let the
    // accesses share what is left.
    addIRPass<shareIndices>();
    addPass(createSeparateConstOffsetFromGEPPass());
    addIRPass<reduceStrength>();
    addPass(createEarlyCSEPass());
    addIRPass<unifyStrides>();
    addPass(createLoadStoreVectorizerPass());
    addIRPass<mergeByPolicy>();
    // Whole vectors would tie their elements into tuples for life.
    ScalarizerPassOptions KeepWords;
    KeepWords.ScalarizeMinBits = 32;
    addPass(createScalarizerPass(KeepWords));
    if (isTuned()) {
      addIRPass<hoistLoads>();
      addPass(createLoopSimplifyPass());
      addIRPass<pipelineLoads>();
    }
  }
  if (isOptimizing()) {
    PassRegistry &Registry = *PassRegistry::getPassRegistry();
    initializeLoopStrengthReducePass(Registry);
    insertPass(Registry.getPassInfo(StringRef("loop-reduce"))->getTypeInfo(),
               createForgetDispositionsPass());
  }
  watch("LoopStrengthReducePass", [&] { TargetPassConfig::addIRPasses(); });
  if (isOptimizing()) {
    addIRPass<mergeConditions>();
    addIRPass<convertByAdding>();
    addPass(createEarlyCSEPass());
  }
  if (isTuned()) {
    addIRPass<weighLoops>();
    addIRPass<weighThreadTests>();
  }
}

void MyGPUPassConfig::addCodeGenPrepare() {
  watch("CodeGenPreparePass", [&] { TargetPassConfig::addCodeGenPrepare(); });
}

bool MyGPUPassConfig::addPreISel() {
  addIRPass<inlineWaits>();
  addIRPass<yieldSpinLoops>();
  addIRPass<structurize>();
  addIRPass<serializeCalls>();
  if (isTuned()) {
    // The control flow is now what selection will see.
    addIRPass<applyCounts>();
    addIRPass<countBranches>();
  }
  addIRPass<prepareSelection>();
  return false;
}

bool MyGPUPassConfig::addInstSelector() {
  addPass(createMyGPUISelDag(getTM<MyGPUTargetMachine>(), getOptLevel()));
  addPass(&MyGPUFoldOperandsID);
  return false;
}

bool MyGPUPassConfig::addIRTranslator() {
  reportFatalUsageError("MyGPU selects instructions with SelectionDAG only; "
                        "leave out -global-isel");
}

bool MyGPUPassConfig::addILPOpts() {
  addPass(&EarlyIfPredicatorID);
  // Its selects take constants too.
  addPass(&MyGPUFoldOperandsID);
  addPass(&MyGPUUnifyComparisonsID);
  return true;
}

void MyGPUPassConfig::addPreRegAlloc() {
  if (isOptimizing()) {
    addPass(&MyGPUChainComparisonsID);
    addPass(&MyGPUGuardSelectsID);
  }
  addPass(&MyGPUReconvergeID);
  if (isTuned()) {
    addPass(&MyGPUPromoteUniformID);
    addPass(&DeadMachineInstructionElimID);
    addPass(&UnreachableMachineBlockElimID);
    addPass(&MyGPUBalancePipesID);
  }
  if (isOptimizing())
    addPass(&MyGPUJoinAtBarriersID);
}

void MyGPUPassConfig::addOptimizedRegAlloc() {
  if (!usingDefaultRegAlloc())
    reportFatalUsageError("MyGPU has an allocator of its own; "
                          "leave out -regalloc");
  addPass(&MyGPURecordVariablesID);
  // This comes last before the scheduler. MIR could not hold the tags.
  const bool Records = shouldVerify() && willCompleteCodeGenPipeline();
  if (!isTuned()) {
    if (Records)
      insertPass(&RenameIndependentSubregsID, &MyGPURecordValuesID);
    TargetPassConfig::addOptimizedRegAlloc();
    return;
  }
  if (Records)
    addPass(&MyGPURecordValuesID);
  addPass(&MachineSchedulerID);
  addPass(&MyGPUSpillID);
  if (Reschedule && !isLLVMSchedulerChosen())
    addPass(&MyGPUScheduleAgainID);
  addPass(&MyGPUAllocateID);
}

/// Predicates and barriers go first, since they spill to the other registers.
bool MyGPUPassConfig::addRegAssignAndRewriteOptimized() {
  addPass(createGreedyRegisterAllocator([](const TargetRegisterInfo &,
                                           const MachineRegisterInfo &MRI,
                                           Register Reg) {
    return MyGPURegisterInfo::spillsToRegisters(MRI.getRegClass(Reg));
  }));
  addPass(createVirtRegRewriter(/*ClearVirtRegs=*/false));
  addPass(&MyGPUSpillToRegistersID);
  addPass(createGreedyRegisterAllocator());
  addPass(createVirtRegRewriter(/*ClearVirtRegs=*/true));
  return true;
}

void MyGPUPassConfig::addPreEmitPass() {
  addPass(&MyGPUGuardExitsID);
  if (isTuned())
    addPass(&MyGPUBalanceMovesID);
  if (getProcessor().HasInterlocks)
    return;
  addPass(&MyGPUAssignScoreboardsID);
  addPass(&MyGPUAssignStallsID);
  if (isTuned() && AssignReuse)
    addPass(&MyGPUAssignReuseID);
}

void MyGPUPassConfig::addPreEmitPass2() {
  if (isTuned())
    addPass(&MyGPULocateVariablesID);
  if (!shouldVerify())
    return;
  if (shouldPlantFault())
    addPass(&MyGPUPlantFaultID);
  addPass(&MyGPUVerifyValuesID);
  addPass(&MyGPUVerifyConvergenceID);
  if (!getProcessor().HasInterlocks)
    addPass(&MyGPUVerifyControlCodesID);
}
