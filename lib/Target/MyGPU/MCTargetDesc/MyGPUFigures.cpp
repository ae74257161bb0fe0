//===-- MyGPUFigures.cpp - Override a record's figures --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUFigures.h"
#include "MCTargetDesc/MyGPUJSON.h"
#include "MCTargetDesc/MyGPUNameCache.h"
#include "mygpu/Target.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include <array>

using namespace llvm;
using namespace llvm::MyGPU;

namespace {

struct Figure {
  StringLiteral Name;
  unsigned Least;
  unsigned Most;
  bool IsFlag;
};

#define GET_FIGURE_LIST
#include "MyGPUGenFigures.inc"

constexpr unsigned NumFigures = std::size(Figures);
using Values = std::array<int64_t, NumFigures>;
using Overrides = std::array<std::optional<unsigned>, NumFigures>;

/// How the class of a record derives one figure from others.
struct Formula {
  unsigned RecordId;
  unsigned Figure;
  int64_t (*Evaluate)(const Values &);
};

struct Rule {
  bool (*Holds)(const Values &);
  StringLiteral Reason;
};

} // namespace

/// A derived figure may be zero until its range has been checked.
static int64_t divide(int64_t A, int64_t B) { return B ? A / B : 0; }

#define GET_FIGURE_CODE
#include "MyGPUGenFigures.inc"

static NameCache<Processor> Derived;

/// What \p Record makes of the figure \p Index, when the others are \p V.
static int64_t getDefault(const Processor &Record, unsigned Index,
                          const Values &V) {
  const Values Own = getValues(Record);
  // The record may have replaced its class's formula with a number.
  for (const Formula &F : Formulas)
    if (F.RecordId == Record.Id && F.Figure == Index &&
        F.Evaluate(Own) == Own[Index])
      return F.Evaluate(V);
  return Own[Index];
}

static Overrides getOverrides(const Processor &Record, const Values &V) {
  Overrides Result;
  for (unsigned Index : seq(NumFigures))
    if (V[Index] != getDefault(Record, Index, V))
      Result[Index] = V[Index];
  return Result;
}

static Error checkValues(const Values &V) {
  for (auto [F, Value] : zip_equal(Figures, V))
    if (Value < F.Least || Value > F.Most)
      return createStringError(formatv("{0} must be from {1} to {2}, not {3}",
                                       F.Name, F.Least, F.Most, Value));
  for (const Rule &R : Rules)
    if (!R.Holds(V))
      return createStringError(R.Reason);
  return Error::success();
}

static Expected<const Processor &> derive(const Processor &Record,
                                          const Overrides &Given) {
  // One formula may read another's result, so go round until nothing changes.
  Values V = getValues(Record), Old = {};
  for (unsigned Round = 0; Round != NumFigures && V != Old; ++Round) {
    Old = V;
    for (unsigned Index : seq(NumFigures))
      V[Index] = Given[Index] ? *Given[Index] : getDefault(Record, Index, Old);
  }
  if (Error E = checkValues(V))
    return E;

  std::string Name = Record.Name.str();
  const Overrides Needed = getOverrides(Record, V);
  for (auto [F, Value] : zip_equal(Figures, Needed))
    if (Value)
      Name += formatv(":{0}={1}", F.Name, *Value);
  if (Name == Record.Name)
    return Record;
  return Derived.get(Name, [&](Processor &New, StringRef Kept) {
    New = Record;
    New.Name = Kept;
    setValues(New, V);
  });
}

static Expected<unsigned> findFigure(StringRef Name) {
  auto Distance = [&](const Figure &F) {
    return F.Name.edit_distance_insensitive(Name.take_front(64));
  };
  const Figure *Nearest =
      min_element(Figures, [&](const Figure &A, const Figure &B) {
        return Distance(A) < Distance(B);
      });
  if (Nearest->Name == Name)
    return Nearest - Figures;
  return createStringError("unknown figure '" + Name + "'; the nearest is '" +
                           Nearest->Name + "'");
}

/// Reads "FIGURE=VALUE:FIGURE=VALUE".
static Expected<const Processor &> parseOverrides(const Processor &Record,
                                                  StringRef Text) {
  Overrides Given;
  for (StringRef Pair : split(Text, ':')) {
    auto [Name, Digits] = Pair.split('=');
    Expected<unsigned> Index = findFigure(Name);
    if (!Index)
      return Index.takeError();
    if (Given[*Index])
      return createStringError(Name + " is given twice");
    if (Digits.getAsInteger(10, Given[*Index].emplace()))
      return createStringError(
          formatv("{0} must be a whole number from {1} to {2}, not '{3}'", Name,
                  Figures[*Index].Least, Figures[*Index].Most, Digits));
  }
  return derive(Record, Given);
}

Expected<const Processor &> MyGPU::findProcessor(StringRef Name) {
  if (Name.empty())
    Name = mygpu::DefaultProcessor;
  auto [RecordName, Rest] = Name.split(':');
  const ArrayRef<Processor> Records = getProcessors();
  auto Names = map_range(Records, std::mem_fn(&Processor::Name));
  auto Found = find(Names, RecordName);
  if (Found == Names.end())
    return createStringError("unknown processor '" + Name + "'; choose from " +
                             join(Names, ", "));
  const Processor &Record = *Found.getCurrent();
  if (Name == Record.Name)
    return Record;
  if (const Processor *Known = Derived.find(Name))
    return *Known;
  Expected<const Processor &> Result = parseOverrides(Record, Rest);
  if (!Result)
    return createStringError("processor '" + Name +
                             "': " + toString(Result.takeError()));
  return Result;
}

static Error readValue(const Figure &F, const JSONNode &Given,
                       std::optional<unsigned> &Result) {
  if (!F.IsFlag)
    return Given.readNumber(F.Least, F.Most, Result);
  Result = Given.Value->getAsBoolean();
  // Names and the manual's table show a flag as 0 or 1.
  if (!Result && errorToBool(Given.readNumber(0, 1, Result)))
    return Given.expected("true or false");
  return Error::success();
}

static Expected<const Processor &> readFigures(const Processor &Base,
                                               StringRef Text) {
  Expected<json::Value> Parsed = parseJSON(Text);
  if (!Parsed)
    return Parsed.takeError();
  const JSONNode Root = {&*Parsed, ""};
  if (!Root.object())
    return Root.expected("an object");

  const Processor &Record = getRecord(Base);
  Overrides Given = getOverrides(Record, getValues(Base));
  for (StringRef Key : Root.keys()) {
    Expected<unsigned> Index = findFigure(Key);
    if (!Index)
      return Index.takeError();
    if (Error E = readValue(Figures[*Index], Root.member(Key), Given[*Index]))
      return E;
  }
  Expected<const Processor &> Result = derive(Record, Given);
  if (!Result)
    return createStringError("on " + Base.Name + ", " +
                             toString(Result.takeError()));
  return Result;
}

Expected<const Processor &> MyGPU::applyFigures(StringRef Base,
                                                MemoryBufferRef File) {
  Expected<const Processor &> Found = findProcessor(Base);
  if (!Found)
    return Found;
  Expected<const Processor &> Result = readFigures(*Found, File.getBuffer());
  if (!Result)
    return createStringError(File.getBufferIdentifier() + ": " +
                             toString(Result.takeError()));
  return Result;
}

Expected<const Processor &> MyGPU::applyFigureFile(StringRef Base,
                                                   StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createStringError(Path +
                             ": cannot read: " + File.getError().message());
  return applyFigures(Base, **File);
}

std::string MyGPU::getFigureName(InstrClass Class, StringRef Field) {
  return (InstrClassNames[Class] + "." + Field).str();
}
