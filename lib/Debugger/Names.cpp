//===-- Names.cpp - What the names in an expression mean ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Expression.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Simulator/RegisterSet.h"
#include "Variables.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::debug;
using sim::RegisterId;

DWARFDie Evaluator::findVariable(StringRef Name) {
  return In.Point ? Program.Source.findLocal(In.source(), In.Offset, Name)
                  : DWARFDie();
}

std::optional<Value> Evaluator::builtIn(StringRef Name) {
  const Type &Word = Types.integer(sizeof(uint32_t), false);
  if (Name == "true" || Name == "false")
    return Value::number(Types.boolean(), Name == "true");
  if (Name == "warpSize")
    return Value::number(Types.integer(sizeof(uint32_t), true),
                         Program.Launch.warpSize());
  auto Index = StringSwitch<std::optional<Dim3>>(Name)
                   .Case("threadIdx", Program.threadIndex(In.Thread))
                   .Case("blockIdx", Program.blockIndex(In.Thread))
                   .Case("blockDim", Program.Config.Block)
                   .Case("gridDim", Program.Config.Grid)
                   .Default(std::nullopt);
  if (!Index)
    return std::nullopt;
  Value Vector = {&Types.arrayOf(Word, Index->size())};
  for (uint32_t Part : *Index)
    Vector.Bytes.append(Value::number(Word, Part).Bytes);
  return Vector;
}

Expected<Value> Evaluator::machineValue(StringRef Name) {
  const Type &Word = Types.integer(sizeof(uint32_t), true);
  if (Name == "lane" || Name == "warp")
    return Value::number(Word, Name == "lane" ? In.Thread.Lane
                                              : In.Thread.Warp.Index);
  // Clang describes no external variable, so that array has no name here.
  if (Name == "extern_shared")
    return Value::number(
        Types.pointerTo(Types.none(), MyGPU::SharedSpace),
        support::endian::read32le(
            &Program.Launch.constantBank()[MyGPU::DynamicSharedBase]));
  if (!In.Point)
    return createStringError("the thread is not running, so it has no $" +
                             Name);
  if (Name == "pc")
    return Value::number(Types.pointerTo(Types.none()),
                         Program.codeAddress() + In.Offset);
  for (unsigned Number = 0; Number != RegisterId::End; ++Number)
    if (RegisterId(Number).name() == Name)
      if (auto Bits = Program.Launch.readRegister(In.Thread, In.Depth, Number))
        return Value::number(Word, *Bits);
  return createStringError("the kernel has no register $" + Name);
}

Expected<Value> Evaluator::name(StringRef Text) {
  if (Text.consume_front("$"))
    return machineValue(Text);
  if (DWARFDie Local = findVariable(Text))
    return readVariable(Program, In, Local);
  if (std::optional<Value> Given = builtIn(Text))
    return *Given;
  if (DWARFDie Self = findVariable("this"))
    if (auto Part =
            expectedToOptional(member(readVariable(Program, In, Self), Text)))
      return *Part;
  if (DWARFDie Global = Program.Source.findGlobal(Text))
    return readVariable(Program, In, Global);
  // Without DWARF, a variable is only so many bytes.
  for (const Symbol &Sym : Program.Code.object().symbols())
    if (Sym.Name == Text && Sym.SectionIndex != CodeObject::CodeSection)
      return Value{&Types.arrayOf(Types.integer(1, false), Sym.Size),
                   Program.Code.addressOf(Sym)};
  return createStringError("there is no '" + Text + "' in this scope" +
                           (In.Point && !In.source().describesVariables()
                                ? "; compile with -g for variables"
                                : ""));
}

/// The functions that stand for threadIdx and its kin in OpenCL C.
Expected<Value> Evaluator::call(const Expression &Node) {
  Expected<Scalar> Given = toScalar(evaluate(Node.Operands[0]));
  if (!Given)
    return Given.takeError();
  const LaunchConfig &Config = Program.Config;
  const uint64_t Axis = Given->Bits;
  if (!Given->Of->isIntegral() || Axis >= Config.Grid.size())
    return createStringError(Node.Text + " takes 0, 1 or 2");
  uint64_t Thread = Program.threadIndex(In.Thread)[Axis],
           Block = Program.blockIndex(In.Thread)[Axis],
           Size = Config.Block[Axis];
  auto Result = StringSwitch<std::optional<uint64_t>>(Node.Text)
                    .Case("get_local_id", Thread)
                    .Case("get_group_id", Block)
                    .Case("get_local_size", Size)
                    .Case("get_num_groups", Config.Grid[Axis])
                    .Case("get_global_size", Size * Config.Grid[Axis])
                    .Case("get_global_id",
                          Config.GlobalOffset[Axis] + Block * Size + Thread)
                    .Default(std::nullopt);
  if (!Result)
    return createStringError("cannot call '" + Node.Text +
                             "': only get_global_id and its kin can be called");
  return Value::number(Types.integer(sizeof(uint64_t), false), *Result);
}

/// The members that lead to \p Name through base classes and anonymous parts.
static bool findMember(const Type &In, StringRef Name,
                       SmallVectorImpl<const Type::Member *> &Path,
                       SmallPtrSetImpl<const Type *> &Seen) {
  if (!Seen.insert(&In).second)
    return false;
  for (bool IsDirect : {true, false}) {
    for (const Type::Member &Part : In.Members) {
      Path.push_back(&Part);
      if (IsDirect
              ? Part.Name == Name
              : Part.Name.empty() && findMember(*Part.Of, Name, Path, Seen))
        return true;
      Path.pop_back();
    }
  }
  return false;
}

Expected<Value> Evaluator::member(Expected<Value> Whole, StringRef Name) {
  if (Whole && Whole->Of->Kind == Type::Pointer)
    Whole = Reader.dereference(*Whole);
  if (!Whole)
    return Whole;
  const Type &Of = *Whole->Of;
  if (Of.Kind == Type::Array) {
    uint64_t Lane = Name.size() == 1 ? StringRef("xyzw").find(Name)
                    : Name.size() == 2 && Name[0] == 's' && isHexDigit(Name[1])
                        ? hexDigitValue(Name[1])
                        : UINT64_MAX;
    if (Lane < Of.Count)
      return Whole->slice(*Of.Element, Lane * Of.Element->Size);
  }
  SmallVector<const Type::Member *> Path;
  SmallPtrSet<const Type *, 8> Seen;
  if (!findMember(Of, Name, Path, Seen))
    return createStringError("'" + Of.Name + "' has no member '" + Name + "'");
  for (const Type::Member *Part : Path)
    if (Whole)
      Whole = Reader.member(*Whole, *Part);
  return Whole;
}

/// Null if there is none. The words of \p Spelling have spaces between them.
const Type *Evaluator::findType(StringRef Spelling) {
  unsigned Space = 0, NumStars = 0, Size = 0;
  std::optional<bool> IsSigned;
  const Type *Base = nullptr;
  for (StringRef Word : split(Spelling, ' ')) {
    StringRef Bare = Word.trim('_');
    StringRef Signed = Word.drop_front(Word.starts_with("u"));
    unsigned Named = StringSwitch<unsigned>(Signed)
                         .Case("char", 1)
                         .Case("short", 2)
                         .Case("int", 4)
                         .Case("long", 8)
                         .Default(0);
    if (Word == "*") {
      ++NumStars;
    } else if (Named) {
      Size = Size && Named == 4 ? Size : Named;
      if (Signed != Word)
        IsSigned = false;
    } else if (Word == "signed" || Word == "unsigned") {
      IsSigned = Word == "signed";
    } else if (Bare == "shared" || Bare == "local" || Bare == "private") {
      Space = Bare == "private" ? MyGPU::PrivateSpace : MyGPU::SharedSpace;
    } else if (Word == "half" || Word == "float" || Word == "double") {
      Base = &Types.floating(Word == "half" ? 2 : Word == "float" ? 4 : 8);
    } else if (Word == "bool" || Word == "void") {
      Base = Word == "bool" ? &Types.boolean() : &Types.none();
    } else if (DWARFDie Declared = Program.Source.findType(Word)) {
      Base = &Types.get(Declared);
    } else if (!is_contained({"const", "struct", "global", "constant"}, Bare)) {
      return nullptr;
    }
  }
  if (!Base)
    Base = &Types.integer(Size ? Size : 4, IsSigned.value_or(true));
  for (; NumStars; --NumStars)
    Base = &Types.pointerTo(*Base, std::exchange(Space, 0));
  return Base;
}

Expected<Expression> Evaluator::parse(StringRef Source) {
  return Expression::parse(Source, [&](StringRef Word) {
    return !findVariable(Word) && !Program.Source.findGlobal(Word) &&
           findType(Word);
  });
}
