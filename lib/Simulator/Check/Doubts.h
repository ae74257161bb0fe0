//===-- Doubts.h - Follow loaded values through registers -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The compiler may hoist a load out of its condition, or widen it, and then
/// discard what it read. So a bad load counts only if its value matters.
///
/// Memcheck likewise lets undefined values be copied, and reports only their
/// use (Seward and Nethercote, USENIX 2005).
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_CHECK_DOUBTS_H
#define MYGPU_LIB_SIMULATOR_CHECK_DOUBTS_H

#include "../Executor.h"

namespace mygpu::sim {

/// What is known of one lane's value. Zero is nothing.
class Mark {
public:
  /// Why it cannot be trusted, least severe first.
  enum Severity : uint8_t {
    Trusted,
    /// Unwritten, but perhaps a gap in a structure, and only copied so far.
    Padding,
    Unwritten,
    Raced,
  };
  /// Chosen so that the junk of a fresh stack is no mark.
  static constexpr unsigned NumSites = 1U << 12;
  static constexpr unsigned NumOrigins = 16;

  Mark() = default;
  explicit Mark(uint32_t Bits) : Bits(Bits) {}
  /// \p Site is a number under which the details are kept.
  Mark(Severity Level, unsigned Site)
      : Bits((Level * NumSites + Site) << NumOrigins) {}

  explicit operator bool() const { return Bits != 0; }
  uint32_t bits() const { return Bits; }
  Severity severity() const {
    return Severity((Bits >> NumOrigins) / NumSites);
  }
  unsigned site() const { return (Bits >> NumOrigins) % NumSites; }
  /// A bit for each load that it comes from, of those that may be discarded.
  uint16_t origins() const { return Bits; }
  Mark withoutOrigins() const { return Mark(Bits ^ origins()); }

  /// Keeps the worse doubt, and all origins.
  void operator|=(Mark Other) {
    Bits = std::max<int32_t>(Bits, Other.Bits) | origins() | Other.origins();
  }

private:
  uint32_t Bits = 0;
};

/// The marks in one warp's registers.
class Doubts {
public:
  /// Is told of a doubtful value that a lane has used.
  using UseHandler = llvm::function_ref<void(unsigned Lane, Mark Doubt)>;

  explicit Doubts(unsigned WarpSize)
      : NumLanes(llvm::alignTo(WarpSize, SliceLanes)) {}
  void clear();

  /// Follows the last step. For one that reaches memory, that is only what its
  /// guard and its address mean for its result.
  void step(const Executor &X, UseHandler OnUse) {
    const Instruction &I = X.instruction();
    if (I.Touches.intersects(Marked))
      propagate(X, OnUse);
    if (!X.lastStep().Collectives.empty() && !Marked.empty())
      followShuffles(X.lastStep());
    for (const Operand &Result : I.Results)
      if (Result.Kind == Operand::Predicate)
        Predicates[Result.Index] = X.warp().Predicates[Result.Index];
  }

  // An access takes its data before that, and marks its result after.
  bool hasMarkedData(const Instruction &I) const {
    return I.Reads.intersects(Marked);
  }
  /// Word \p Word of the data. Its origins now count as used.
  Mark takeData(const Instruction &I, unsigned Word, unsigned Lane);
  void markResult(const Instruction &I, unsigned Word, unsigned Lane, Mark New);
  /// Follows the results of a load that may be discarded.
  void startOrigin(const Instruction &I, LaneMask Lanes, uint16_t Origin);

  /// For each lane, the origins whose latest value it has not used.
  const PerLane<uint16_t> &unusedOrigins() const { return Unused; }
  /// Doubts whatever \p Lane still holds that comes from \p Origin.
  void doubtAllFrom(unsigned Lane, uint16_t Origin, Mark Doubt);

private:
  void propagate(const Executor &X, UseHandler OnUse);
  void followShuffles(const Step &Last);
  void use(const RegisterSet &Registers, LaneMask Lanes, UseHandler OnUse);
  void compute(const Executor &X, PerLane<Mark> &Result) const;
  Mark combinePredicates(const Instruction &I, unsigned Lane) const;
  void cancelTests(const Executor &X, PerLane<Mark> &Result) const;
  void assign(unsigned Register, const Mark *Values, LaneMask Lanes);

  /// The row of a register, by the number of its RegisterId.
  const Mark *rowOf(unsigned Register) const {
    return &Rows[Register * NumLanes];
  }
  Mark *makeRow(unsigned Register);
  Mark markOf(const Operand &Source, unsigned Word, unsigned Lane) const;

  /// In a row, which is whole slices.
  unsigned NumLanes;
  /// Only these have a row that means anything.
  RegisterSet Marked;
  std::vector<Mark> Rows;
  bool MayHavePadding = false;
  PerLane<uint16_t> Unused = {};
  /// As they were before the last step.
  decltype(Warp::Predicates) Predicates = {};
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_CHECK_DOUBTS_H
