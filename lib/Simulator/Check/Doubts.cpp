//===-- Doubts.cpp - Follow loaded values through registers ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Doubts.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"

using namespace llvm;
using namespace mygpu::sim;

static constexpr PerLane<Mark> NoMarks = {};

static RegisterSpan spanOf(unsigned Number) { return {RegisterId(Number), 1}; }

static RegisterSet setOf(ArrayRef<RegisterSpan> Spans) {
  RegisterSet Registers;
  for (RegisterSpan Span : Spans)
    Registers |= Span;
  return Registers;
}

static bool isShuffle(const Instruction &I) {
  using namespace MyGPU;
  return is_contained({SHFL_BFLY, SHFL_DOWN, SHFL_IDX, SHFL_UP, SHFL_BFLY_W64,
                       SHFL_DOWN_W64, SHFL_IDX_W64, SHFL_UP_W64},
                      I.Opcode);
}

static bool isImmediate(const Operand &Source, bool (*Test)(uint32_t)) {
  return Source.Kind == Operand::Immediate && Test(Source.Value);
}

static bool isMove(const Instruction &I) {
  using namespace MyGPU;
  return is_contained({MOV, UMOV, R2UR}, I.Opcode) ||
         (I.Opcode == IMAD &&
          isImmediate(I.Sources[0], [](uint32_t X) { return X == 0; }));
}

/// A product with a power of two is a shift, and to add to one may be to pack
/// two fields.
static bool picksBits(const Instruction &I) {
  using namespace MyGPU;
  if (is_contained({IMUL, IMUL_HI_U32, IMUL_HI_S32, DP4A_U8_U8, DP4A_S8_U8},
                   I.Opcode))
    return isImmediate(I.Sources[1], isPowerOf2_32);
  if (I.Opcode == IMAD)
    return isImmediate(I.Sources[1], [](uint32_t X) {
      return isPowerOf2_32(X) && X > UINT8_MAX;
    });
  if (I.Opcode == LEA)
    return I.Sources[2].Value >= CHAR_BIT;
  return is_contained(
      {AND, OR, LOP3, PRMT, SHL, SHR_U32, SHR_S32, SHF_L, SHF_R}, I.Opcode);
}

MYGPU_INLINE static void mergeRows(Mark *__restrict Into, const Mark *From,
                                   unsigned NumLanes) {
  for (size_t First = 0; First != NumLanes; First += SliceLanes)
    for (size_t Lane = First; Lane != First + SliceLanes; ++Lane)
      Into[Lane] |= From[Lane];
}

/// Returns whether any lane has a mark afterwards.
MYGPU_INLINE static bool blendRows(Mark *__restrict Into, const Mark *From,
                                   LaneMask Lanes, unsigned NumLanes) {
  uint32_t Any = 0;
  for (size_t First = 0; First != NumLanes; First += SliceLanes) {
    uint32_t Chosen = Lanes >> First;
    for (size_t I = 0, Lane = First; I != SliceLanes; ++I, ++Lane) {
      uint32_t Old = Into[Lane].bits(), New = From[Lane].bits();
      Into[Lane] = Mark(Chosen & SliceBits[I] ? New : Old);
      Any |= Into[Lane].bits();
    }
  }
  return Any;
}

/// Padding that is computed with was no padding, unless bits are being picked
/// from around it.
MYGPU_INLINE static void replacePadding(Mark *Values, bool IsPicking,
                                        unsigned NumLanes) {
  for (Mark &Each : MutableArrayRef(Values, NumLanes)) {
    Mark Replacement = IsPicking ? Mark() : Mark(Mark::Unwritten, Each.site());
    Replacement |= Mark(Each.origins());
    Each = Each.severity() == Mark::Padding ? Replacement : Each;
  }
}

void Doubts::clear() {
  Marked = {};
  MayHavePadding = false;
  Unused = {};
}

Mark *Doubts::makeRow(unsigned Register) {
  if (Rows.size() <= Register * NumLanes)
    Rows.resize((Register + 1) * NumLanes);
  Mark *Row = &Rows[Register * NumLanes];
  if (!(Marked & spanOf(Register)))
    std::fill_n(Row, NumLanes, Mark());
  Marked |= spanOf(Register);
  return Row;
}

Mark Doubts::markOf(const Operand &Source, unsigned Word, unsigned Lane) const {
  unsigned Register = Source.Index + Word;
  if (Source.Kind == Operand::PerThread)
    Register -= Warp::FirstGeneralRow;
  else if (Source.Kind == Operand::Uniform)
    Register += RegisterId::Uniform;
  else if (Source.Kind == Operand::Predicate)
    Register += RegisterId::Predicate;
  else
    return {};
  return Marked & spanOf(Register) ? rowOf(Register)[Lane] : Mark();
}

void Doubts::assign(unsigned Register, const Mark *Values, LaneMask Lanes) {
  if (!Vectorized<blendRows>::get()(makeRow(Register), Values, Lanes, NumLanes))
    Marked.remove(setOf(spanOf(Register)));
}

void Doubts::use(const RegisterSet &Registers, LaneMask Lanes,
                 UseHandler OnUse) {
  (Registers & Marked).forEach([&](unsigned Register) {
    for (unsigned Lane : LanesOf(Lanes)) {
      Mark Value = rowOf(Register)[Lane];
      Unused[Lane] &= ~Value.origins();
      if (Value.severity() != Mark::Trusted)
        OnUse(Lane, Value);
    }
  });
}

/// The result of a plop3 depends on a marked source only if the unmarked ones
/// leave it open. That is how a test of a speculated value is cancelled.
Mark Doubts::combinePredicates(const Instruction &I, unsigned Lane) const {
  constexpr unsigned NumInputs = 3;
  Mark All;
  unsigned Actual = 0, Known = 0;
  for (const Operand &Input : ArrayRef(I.Sources).take_front(NumInputs)) {
    Mark Own = markOf(Input, 0, Lane);
    bool Value = Input.Kind != Operand::Predicate ||
                 hasLane(Predicates[Input.Index], Lane);
    Actual = 2 * Actual + (Value != (Input.Flip != 0));
    Known = 2 * Known + !Own;
    All |= Own;
  }
  uint64_t Table = I.Sources[NumInputs].Value;
  for (unsigned Other = 0; Other != 1U << NumInputs; ++Other)
    if (!((Other ^ Actual) & Known) && (Table >> Other ^ Table >> Actual) & 1)
      return All;
  return {};
}

/// Likewise, a chained comparison is settled by a half that is false and
/// unmarked.
void Doubts::cancelTests(const Executor &X, PerLane<Mark> &Result) const {
  const Instruction &I = X.instruction();
  const Operand &Given = I.Sources[2];
  const LaneMask Holds = I.Semantics.CompareAlone(X);
  for (unsigned Lane : LanesOf(X.active())) {
    const bool IsGivenFalse = Given.Kind == Operand::Predicate &&
                              !hasLane(Predicates[Given.Index], Lane);
    if ((IsGivenFalse && !markOf(Given, 0, Lane)) ||
        (!hasLane(Holds, Lane) && !markOf(I.Sources[0], 0, Lane) &&
         !markOf(I.Sources[1], 0, Lane)))
      Result[Lane] = {};
  }
}

void Doubts::compute(const Executor &X, PerLane<Mark> &Result) const {
  using namespace MyGPU;
  const Instruction &I = X.instruction();
  if (I.Opcode == PLOP3) {
    for (unsigned Lane : LanesOf(X.active()))
      Result[Lane] = combinePredicates(I, Lane);
    return;
  }
  if (I.Opcode == SEL) {
    LaneMask Firsts = X.readPredicate(I.Sources[2]);
    for (unsigned Lane : LanesOf(X.active())) {
      Result[Lane] = markOf(I.Sources[hasLane(Firsts, Lane) ? 0 : 1], 0, Lane);
      Result[Lane] |= markOf(I.Sources[2], 0, Lane);
    }
    return;
  }
  (I.Reads & Marked).forEach([&](unsigned Register) {
    Vectorized<mergeRows>::get()(Result.data(), rowOf(Register), NumLanes);
  });
  if (MayHavePadding && !isMove(I))
    Vectorized<replacePadding>::get()(Result.data(), picksBits(I), NumLanes);
  if (I.Semantics.CompareAlone)
    cancelTests(X, Result);
}

void Doubts::propagate(const Executor &X, UseHandler OnUse) {
  const Step &Last = X.lastStep();
  const Instruction &I = *Last.Issued;
  // What a load gives may still be discarded, unless it faults.
  bool IsFinal = I.Role == Instruction::Writer ||
                 (I.Role == Instruction::Reader && X.hasFaulted());
  if (IsFinal || I.Semantics.ExecuteCollective || I.Unit == MyGPU::BranchPipe) {
    use(setOf(I.GuardSpan), Last.Running, OnUse);
    if (isShuffle(I))
      return;
    use(IsFinal ? setOf(I.AddressSpans) : I.Reads, Last.Active, OnUse);
    (I.Writes & Marked).forEach([&](unsigned Register) {
      assign(Register, NoMarks.data(), Last.Active);
    });
    return;
  }

  PerLane<Mark> Result = {};
  compute(X, Result);
  // Arithmetic under a guard is a select.
  bool IsGuardMarked = bool(Marked & I.GuardSpan);
  PerLane<Mark> Guard;
  if (IsGuardMarked)
    std::copy_n(rowOf(I.GuardSpan.first().number()), NumLanes, Guard.begin());
  I.Writes.forEach([&](unsigned Register) {
    assign(Register, Result.data(), Last.Active);
    if (IsGuardMarked)
      for (unsigned Lane : LanesOf(Last.Running))
        makeRow(Register)[Lane] |= Guard[Lane];
  });
}

void Doubts::followShuffles(const Step &Last) {
  auto Shuffles = make_filter_range(
      Last.Collectives, [](const Group &Part) { return isShuffle(*Part.At); });
  PerLane<Mark> Given = {};
  for (const Group &Part : Shuffles)
    for (unsigned Lane : LanesOf(Part.Lanes))
      Given[Lane] = markOf(Part.At->Sources[0], 0, Lane);
  for (const Group &Part : Shuffles) {
    PerLane<Mark> Taken = {};
    for (unsigned Lane : LanesOf(Part.Lanes)) {
      unsigned From = Last.ShuffledFrom[Lane];
      // Origins are followed only within a lane.
      Unused[From] &= ~Given[From].origins();
      Taken[Lane] = Given[From].withoutOrigins();
      Taken[Lane] |= markOf(Part.At->Sources[1], 0, Lane);
    }
    Part.At->Writes.forEach(
        [&](unsigned Register) { assign(Register, Taken.data(), Part.Lanes); });
  }
}

Mark Doubts::takeData(const Instruction &I, unsigned Word, unsigned Lane) {
  Mark Value;
  for (const Operand &Source :
       drop_begin(I.Sources, Instruction::NumAddressParts))
    Value |= markOf(Source, Word, Lane);
  Unused[Lane] &= ~Value.origins();
  return Value.withoutOrigins();
}

void Doubts::markResult(const Instruction &I, unsigned Word, unsigned Lane,
                        Mark New) {
  MayHavePadding |= New.severity() == Mark::Padding;
  if (RegisterSpan Result = I.ResultSpans[0])
    makeRow(Result.first().number() + Word)[Lane] |= New;
}

void Doubts::startOrigin(const Instruction &I, LaneMask Lanes,
                         uint16_t Origin) {
  PerLane<Mark> Values = {};
  for (unsigned Lane : LanesOf(Lanes))
    Values[Lane] = Mark(Origin);
  I.Writes.forEach([&](unsigned Register) {
    Vectorized<mergeRows>::get()(makeRow(Register), Values.data(), NumLanes);
  });
  for (unsigned Lane : LanesOf(Lanes))
    Unused[Lane] |= Origin;
}

void Doubts::doubtAllFrom(unsigned Lane, uint16_t Origin, Mark Doubt) {
  Marked.forEach([&](unsigned Register) {
    if (Mark &Value = Rows[Register * NumLanes + Lane];
        Value.origins() & Origin)
      Value |= Doubt;
  });
}
