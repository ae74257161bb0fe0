//===-- FigureEmitter.cpp - Let figures change at run time ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A file of figures has no TableGen behind it. So the assertions of class
/// Machine, and the formulas that derive one figure from others, become C++
/// for MyGPUFigures.cpp.
///
//===----------------------------------------------------------------------===//

#include "Figures.h"
#include <map>
#include <optional>

using namespace llvm;
using namespace mygpu;

namespace {

/// Turns an expression over figures into C++ over their array, V.
class Translator {
public:
  explicit Translator(ArrayRef<Figure> Figures) : Figures(Figures) {}

  /// None if it needs more than figures and arithmetic.
  std::optional<std::string> translate(const Init *Value) const;

private:
  std::optional<std::string>
  translateFigure(function_ref<bool(const Figure &)> IsMeant) const;
  std::optional<std::string> translateField(const FieldInit &Access) const;
  std::optional<std::string> combine(const char *Format,
                                     ArrayRef<const Init *> Operands) const;

  ArrayRef<Figure> Figures;
};

} // namespace

static const Record &getClass(const VarDefInit &Instance) {
  return *cast<RecordRecTy>(Instance.getType())->getClasses().front();
}

/// A field of an anonymous record, in terms of what the record was given.
static const Init *getField(const Init *Holder, StringRef Name) {
  if (const auto *Def = dyn_cast<DefInit>(Holder))
    return Def->getDef()->getValueInit(Name);
  const auto &Instance = *cast<VarDefInit>(Holder);
  const Record &Class = getClass(Instance);
  MapResolver Arguments;
  for (const Init *Parameter : Class.getTemplateArgs())
    Arguments.set(Parameter, Class.getValue(Parameter)->getValue());
  for (const ArgumentInit *Given : Instance.args())
    Arguments.set(Given->isNamed() ? Given->getName()
                                   : Class.getTemplateArgs()[Given->getIndex()],
                  Given->getValue());
  return Class.getValueInit(Name)->resolveReferences(Arguments);
}

std::optional<std::string>
Translator::translateFigure(function_ref<bool(const Figure &)> IsMeant) const {
  const Figure *Found = find_if(Figures, IsMeant);
  if (Found == Figures.end())
    return std::nullopt;
  return formatv("V[{0} /*{1}*/]", Found - Figures.begin(), Found->Name);
}

std::optional<std::string>
Translator::translateField(const FieldInit &Access) const {
  const auto *Instance = dyn_cast<VarDefInit>(Access.getRecord());
  if (!Instance)
    return std::nullopt;
  const StringRef Name = Access.getFieldName()->getValue();
  if (getClass(*Instance).getName() != "TimingOf")
    return translate(getField(Instance, Name));
  return translateFigure([&](const Figure &F) {
    return F.Class && F.Field->getName() == Name &&
           F.Class->getDefInit() == Instance->args().back()->getValue();
  });
}

std::optional<std::string>
Translator::combine(const char *Format, ArrayRef<const Init *> Operands) const {
  std::string Parts[3];
  for (auto [Part, Operand] : zip(Parts, Operands)) {
    std::optional<std::string> Code = translate(Operand);
    if (!Code)
      return std::nullopt;
    Part = *Code;
  }
  return "int64_t(" +
         formatv(/*Validate=*/false, Format, Parts[0], Parts[1], Parts[2])
             .str() +
         ")";
}

std::optional<std::string> Translator::translate(const Init *Value) const {
  static const std::map<BinOpInit::BinaryOp, const char *> Formats = {
      {BinOpInit::ADD, "{0} + {1}"}, {BinOpInit::SUB, "{0} - {1}"},
      {BinOpInit::MUL, "{0} * {1}"}, {BinOpInit::DIV, "divide({0}, {1})"},
      {BinOpInit::AND, "{0} & {1}"}, {BinOpInit::OR, "{0} | {1}"},
      {BinOpInit::EQ, "{0} == {1}"}, {BinOpInit::NE, "{0} != {1}"},
      {BinOpInit::LT, "{0} < {1}"},  {BinOpInit::LE, "{0} <= {1}"},
      {BinOpInit::GT, "{0} > {1}"},  {BinOpInit::GE, "{0} >= {1}"}};
  if (const auto *Number = dyn_cast<IntInit>(Value))
    return Number->getAsString();
  if (const auto *Bit = dyn_cast<BitInit>(Value))
    return Bit->getAsString();
  if (const auto *Variable = dyn_cast<VarInit>(Value))
    return translateFigure(
        [&](const Figure &F) { return F.Name == Variable->getName(); });
  if (const auto *Access = dyn_cast<FieldInit>(Value))
    return translateField(*Access);
  if (const auto *Op = dyn_cast<UnOpInit>(Value)) {
    if (Op->getOpcode() == UnOpInit::CAST)
      return translate(Op->getOperand());
    if (Op->getOpcode() == UnOpInit::NOT)
      return combine("!{0}", Op->getOperand());
  }
  if (const auto *Op = dyn_cast<BinOpInit>(Value);
      Op && Formats.count(Op->getOpcode()))
    return combine(Formats.at(Op->getOpcode()), {Op->getLHS(), Op->getRHS()});
  if (const auto *Op = dyn_cast<TernOpInit>(Value);
      Op && Op->getOpcode() == TernOpInit::IF)
    return combine("{0} ? {1} : {2}",
                   {Op->getLHS(), Op->getMHS(), Op->getRHS()});
  return std::nullopt;
}

/// The element of \p List, a field of \p Parent, that times \p Class.
static const Init *findRow(const Record &Parent, const Init *List,
                           const Record *Class) {
  if (const auto *Variable = dyn_cast<VarInit>(List))
    return findRow(Parent, Parent.getValue(Variable->getName())->getValue(),
                   Class);
  if (const auto *Joined = dyn_cast<BinOpInit>(List)) {
    const Init *Row = findRow(Parent, Joined->getLHS(), Class);
    return Row ? Row : findRow(Parent, Joined->getRHS(), Class);
  }
  if (const auto *Rows = dyn_cast<ListInit>(List))
    for (const Init *Row : *Rows)
      if (isa<DefInit, VarDefInit>(Row) &&
          getField(Row, "Class") == Class->getDefInit())
        return Row;
  return nullptr;
}

/// A record holds only the results of its formulas. Its class still has them.
static const Init *findFormula(const Record &Machine, const Figure &F) {
  for (const Record *Parent :
       make_first_range(Machine.getDirectSuperClasses())) {
    if (!Parent->getValue("Timings"))
      continue;
    if (!F.Class)
      return Parent->getValue(F.Name)->getValue();
    if (const Init *Row =
            findRow(*Parent, Parent->getValueInit("Timings"), F.Class))
      return getField(Row, F.Field->getName());
  }
  return nullptr;
}

static void emitFormulas(const RecordKeeper &Records, ArrayRef<Figure> Figures,
                         raw_ostream &OS) {
  OS << "static constexpr Formula Formulas[] = {\n";
  for (const Record *Machine : getMachines(Records))
    for (auto [Index, F] : enumerate(Figures))
      if (const Init *Formula = findFormula(*Machine, F);
          Formula && !Formula->isConcrete())
        if (auto Code = Translator(Figures).translate(Formula))
          OS << formatv("  {{{0}, {1} /*{2}*/, ", Machine->getValueAsInt("Id"),
                        Index, F.Name)
             << "[](const Values &V) -> int64_t { return " << *Code
             << "; }},\n";
  OS << "};\n\n";
}

/// What a message says after the processor's name.
static StringRef getReason(const Record::AssertionInfo &Rule) {
  const Init *Tail = Rule.Message;
  while (const auto *Joined = dyn_cast<BinOpInit>(Tail))
    Tail = Joined->getRHS();
  if (!isa<StringInit>(Tail))
    PrintFatalError(Rule.Loc, "the message must end in plain text");
  return cast<StringInit>(Tail)->getValue().ltrim(": ");
}

static void emitRules(const Record &Holder, Resolver &Arguments,
                      const Twine &Subject, ArrayRef<Figure> Figures,
                      raw_ostream &OS) {
  for (const Record::AssertionInfo &Rule : Holder.getAssertions()) {
    std::optional<std::string> Code = Translator(Figures).translate(
        Rule.Condition->resolveReferences(Arguments));
    if (!Code)
      PrintFatalError(Rule.Loc, "a file of figures must pass this check too, "
                                "so it may use only figures and arithmetic");
    OS << "  {[](const Values &V) -> bool { return " << *Code << "; },\n   \"";
    OS.write_escaped((Subject + getReason(Rule)).str()) << "\"},\n";
  }
}

static void emitAllRules(const RecordKeeper &Records, ArrayRef<Figure> Figures,
                         raw_ostream &OS) {
  OS << "static constexpr Rule Rules[] = {\n";
  const Record &OfTiming = *Records.getClass("TimingRules");
  for (const Record *Class : getInSourceOrder(Records, "InstrClass")) {
    // After the name come the class and then the fields of its timing.
    const auto *Parameter = OfTiming.getTemplateArgs().begin() + 1;
    MapResolver Arguments;
    Arguments.set(*Parameter++, Class->getDefInit());
    for (const Figure &F : Figures)
      if (F.Class == Class)
        Arguments.set(*Parameter++, VarInit::get(F.Name, F.Field->getType()));
    emitRules(OfTiming, Arguments, Class->getName() + " ", Figures, OS);
  }
  MapResolver None;
  emitRules(*Records.getClass("Machine"), None, "", Figures, OS);
  OS << "};\n";
}

static std::string getMember(const Figure &F) {
  if (!F.Class)
    return "P." + F.Name;
  return formatv("P.Timings[{0}].{1}", F.Class->getName(), F.Field->getName());
}

static void emitFigures(const RecordKeeper &Records, raw_ostream &OS) {
  const std::vector<Figure> Figures = getFigures(Records);
  emitSourceFileHeader("MyGPU figures, with their formulas and rules", OS,
                       Records);
  {
    IfDefEmitter Section(OS, "GET_FIGURE_LIST");
    OS << "static constexpr Figure Figures[] = {\n";
    for (const Figure &F : Figures) {
      auto [Least, Most] = F.getRange(Records);
      OS << formatv("  {{\"{0}\", {1}, {2}, {3}},\n", F.Name, Least, Most,
                    F.isFlag());
    }
    OS << "};\n\nstatic constexpr StringLiteral InstrClassNames[] = {\n";
    for (const Record *Class : getInSourceOrder(Records, "InstrClass"))
      OS << "  \"" << getClassName(*Class) << "\",\n";
    OS << "};\n";
  }

  IfDefEmitter Section(OS, "GET_FIGURE_CODE");
  OS << "static Values getValues(const Processor &P) {\n  return {\n";
  for (const Figure &F : Figures)
    OS << "    " << getMember(F) << ",\n";
  OS << "  };\n}\n\nstatic void setValues(Processor &P, const Values &V) {\n";
  for (auto [Index, F] : enumerate(Figures))
    OS << formatv("  {0} = V[{1}];\n", getMember(F), Index);
  OS << "}\n\n";
  emitFormulas(Records, Figures, OS);
  emitAllRules(Records, Figures, OS);
}

static TableGen::Emitter::Opt
    Option("gen-figures", emitFigures,
           "Generate what a file of figures is checked and completed with");
