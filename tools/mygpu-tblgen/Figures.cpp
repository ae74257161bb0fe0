//===-- Figures.cpp - The figures of a Machine record ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Figures.h"

using namespace llvm;
using namespace mygpu;

const Record *mygpu::findTiming(const Record &Machine, const Record *Class) {
  for (const Record *Timing : Machine.getValueAsListOfDefs("Timings"))
    if (Timing->getValueAsDef("Class") == Class)
      return Timing;
  return nullptr;
}

int64_t Figure::getValue(const Record &Machine) const {
  const Record *Holder = Class ? findTiming(Machine, Class) : &Machine;
  if (!Holder)
    return 0;
  return isFlag() ? Holder->getValueAsBit(Field->getName())
                  : Holder->getValueAsInt(Field->getName());
}

std::pair<int64_t, int64_t>
Figure::getRange(const RecordKeeper &Records) const {
  if (isFlag())
    return {0, 1};
  for (const Record *Range : Records.getAllDerivedDefinitions("Bounds"))
    if (is_contained(Range->getValueAsListOfStrings("Figures"),
                     Field->getName()))
      return {Range->getValueAsInt("Least"), Range->getValueAsInt("Most")};
  PrintFatalError(Field,
                  "no Bounds record says which values this figure may have");
}

std::vector<Figure> mygpu::getFigures(const RecordKeeper &Records) {
  std::vector<Figure> Figures;
  auto AddFields = [&](StringRef Holder, const Twine &Prefix,
                       const Record *Class) {
    for (const RecordVal &Field : Records.getClass(Holder)->getValues())
      if (!Field.isTemplateArg() && Field.getName() != "Id" &&
          isa<IntRecTy, BitRecTy>(Field.getType()))
        Figures.push_back({(Prefix + Field.getName()).str(), &Field, Class});
  };
  AddFields("Machine", "", nullptr);
  for (const Record *Class : getInSourceOrder(Records, "InstrClass"))
    AddFields("Timing", getClassName(*Class) + ".", Class);
  return Figures;
}

RecordList mygpu::getMachines(const RecordKeeper &Records) {
  RecordList Machines = getInSourceOrder(Records, "Machine");
  DenseMap<int64_t, const Record *> ById;
  for (const Record *Machine : Machines) {
    const int64_t Id = Machine->getValueAsInt("Id");
    if (auto [Holder, IsNew] = ById.try_emplace(Id, Machine); !IsNew)
      PrintFatalError(Machine,
                      "'" + Holder->second->getName() + "' has the same id");
    if (!isUInt<16>(Id))
      PrintFatalError(Machine, "a descriptor has 16 bits for the id");
    for (const Figure &F : getFigures(Records)) {
      auto [Least, Most] = F.getRange(Records);
      if (int64_t Value = F.getValue(*Machine); Value < Least || Value > Most)
        PrintError(Machine, formatv("{0}: {1} must be from {2} to {3}, not {4}",
                                    Machine->getValueAsString("Name"), F.Name,
                                    Least, Most, Value));
    }
  }
  return Machines;
}
