//===-- MyGPUInstrMemory.td - Loads, stores, atomics and fences -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every access is naturally aligned. Opcodes 0x200-0x3ff and 0x600-0x7ff.
//
//===----------------------------------------------------------------------===//

/// A way to reach memory: the suffix of `ld`, `st` and `atom`.
class MemoryKind<int index, string suffix, list<AddressSpace> spaces,
                 Address address, InstrClass instrClass, string text> {
  int Index = index;
  string Suffix = suffix;
  list<int> Spaces = !foreach(S, spaces, S.Value);
  Address Addr = address;
  InstrClass Class = instrClass;
  string Text = text;
  /// Whether threads can talk through it, and whether those of two blocks can.
  bit IsCommon = !ne(instrClass, CachedClass);
  bit IsGlobal = !eq(instrClass, GlobalClass);
}

def GenericMemory : MemoryKind<0, "", [GenericSpace], Addr64, GlobalClass,
                               "a generic address">;
def GlobalMemory : MemoryKind<1, "g", [GlobalSpace, ConstantSpace], Addr64,
                              GlobalClass, "global memory">;
def SharedMemory : MemoryKind<2, "s", [SharedSpace], Addr32, SharedClass,
                              "shared memory">;
def PrivateMemory : MemoryKind<3, "p", [PrivateSpace], Addr32, CachedClass,
                               "private memory">;
def BankMemory : MemoryKind<4, "c", [BankSpace], Addr32, CachedClass,
                            "the constant bank">;

/// Matches the accesses among `fragments` that go to `memory` and pass `test`.
class Access<MemoryKind memory, dag operands, list<dag> fragments,
             string test = "true">
    : PatFrags<operands, fragments,
               "[[maybe_unused]] auto *Access = cast<MemSDNode>(N);\n"
               "return is_contained({"#!interleave(memory.Spaces, "u, ")#
               "u}, Access->getAddressSpace()) && "#test#";">;

/// A size of access, and the loads and stores that have it.
class Width<string name, RegisterClass registers, string text> {
  string Name = name;
  RegisterClass Registers = registers;
  string Text = text;
}

defvar FullWidths = [Width<"b32", Reg32, "4 bytes">,
                     Width<"b64", Reg64, "8 bytes">,
                     Width<"b128", Reg128, "16 bytes">];
defvar LoadWidths = FullWidths # [Width<"u8", Reg32, "a byte, zero-extended,">,
                                  Width<"s8", Reg32, "a byte, sign-extended,">,
                                  Width<"u16", Reg32, "2 bytes, zero-extended,">,
                                  Width<"s16", Reg32, "2 bytes, sign-extended,">];
defvar StoreWidths = FullWidths # [Width<"b8", Reg32, "the low byte">,
                                   Width<"b16", Reg32, "the low 2 bytes">];

/// That values of `types` move by the access named `width`.
class Selection<string width, list<ValueType> types,
                list<SDPatternOperator> nodes> {
  string WidthName = width;
  list<ValueType> Types = types;
  list<SDPatternOperator> Nodes = nodes;
}

// Atomic loads and stores are lowered to volatile ones that keep their scope.
defvar LoadSelections = [
  Selection<"B32", [i32, f32, v2f16], [load]>,
  Selection<"B64", Types64, [load]>,
  Selection<"B128", Types128, [load]>,
  Selection<"U8", [i32], [zextloadi8, extloadi8]>,
  Selection<"S8", [i32], [sextloadi8]>,
  Selection<"U16", [i32], [zextloadi16, extloadi16]>,
  Selection<"U16", [f16, bf16], [load]>,
  Selection<"S16", [i32], [sextloadi16]>
];
defvar StoreSelections = [
  Selection<"B32", [i32, f32, v2f16], [store]>,
  Selection<"B64", Types64, [store]>,
  Selection<"B128", Types128, [store]>,
  Selection<"B8", [i32], [truncstorei8]>,
  Selection<"B16", [i32], [truncstorei16]>,
  Selection<"B16", [f16, bf16], [store]>
];

/// What the source asked of an access. The machine tells only the plain form
/// from the rest, but a race check needs to know.
class Form<MemoryKind memory, int opcode, string suffix, string test,
           string text> {
  int Opcode = !add(opcode, !mul(memory.Index, 32));
  string Suffix = memory.Suffix # suffix;
  string Test = !if(memory.IsCommon, test, "true");
  string Text = memory.Text # text #
                !if(!and(memory.IsGlobal, !ne(suffix, "")), ", bypassing L1.",
                    ".");
}

/// The scopes that differ for `memory`.
class Scopes<MemoryKind memory> {
  string Wide = !if(memory.IsGlobal, "!hasBlockScope(*Access)", "true");
  string Block = "hasBlockScope(*Access)";
}

class Forms<MemoryKind memory> {
  defvar All = [
    Form<memory, 0x200, "", "!Access->isVolatile()", "">,
    Form<memory, 0x210, ".volatile",
         "Access->isVolatile() && !Access->isAtomic()", "">,
    Form<memory, 0x600, ".atomic",
         "Access->isAtomic() && "#Scopes<memory>.Wide, ", atomically">,
    Form<memory, 0x610, ".block", "Access->isAtomic() && "#Scopes<memory>.Block,
         ", atomically within the block">
  ];
  list<Form> List = !cond(memory.IsGlobal : All, memory.IsCommon : All[0...2],
                          true : [All[0]]);
}

foreach Memory = !instances<MemoryKind>() in
foreach F = Forms<Memory>.List in {
  let mayLoad = true, VariesByLane = !or(!eq(Memory, PrivateMemory),
                                         !eq(Memory, GenericMemory)) in
  foreach I = !range(LoadWidths) in {
    defvar W = LoadWidths[I];
    defvar Name = "ld"#F.Suffix#"."#W.Name;
    def RecordName<Name>.Name
        : MyGPUInst<!add(F.Opcode, I), Name, Memory.Class,
                    (outs W.Registers:$d), (ins Memory.Addr:$addr),
                    "Loads "#W.Text#" from "#F.Text>;
  }
  foreach S = LoadSelections in
  foreach Type = S.Types in
    def : Pat<(Type (Access<Memory, (ops node:$p),
                            !foreach(N, S.Nodes, (N node:$p)), F.Test>
                        Memory.Addr:$addr)),
              (!cast<Instruction>(RecordName<"ld"#F.Suffix#"."#S.WidthName>.Name)
                  Memory.Addr:$addr)>;

  if !ne(Memory, BankMemory) then {
    let mayStore = true in
    foreach I = !range(StoreWidths) in {
      defvar W = StoreWidths[I];
      defvar Name = "st"#F.Suffix#"."#W.Name;
      def RecordName<Name>.Name
          : MyGPUInst<!add(F.Opcode, 8, I), Name, Memory.Class, (outs),
                      (ins Memory.Addr:$addr, W.Registers:$b),
                      "Stores "#W.Text#" of b to "#F.Text>;
    }
    foreach S = StoreSelections in
    foreach Type = S.Types in
      def : Pat<(Access<Memory, (ops node:$v, node:$p),
                        !foreach(N, S.Nodes, (N node:$v, node:$p)), F.Test>
                    Type:$b, Memory.Addr:$addr),
                (!cast<Instruction>(
                    RecordName<"st"#F.Suffix#"."#S.WidthName>.Name)
                    Memory.Addr:$addr, $b)>;
  }
}

// Atomics.

class AtomicOp<string name, SDNode node, ValueType type, string text> {
  string Name = name # type.Size;
  SDNode Node = node;
  ValueType Type = type;
  RegisterClass Registers = !if(!eq(type.Size, 64), Reg64, Reg32);
  string Text = text;
}

class IntegerAtomics<ValueType type> {
  list<AtomicOp> List = [
    AtomicOp<"add.u", atomic_load_add, type, "old + b">,
    AtomicOp<"min.u", atomic_load_umin, type, "the unsigned minimum with b">,
    AtomicOp<"max.u", atomic_load_umax, type, "the unsigned maximum with b">,
    AtomicOp<"min.s", atomic_load_min, type, "the signed minimum with b">,
    AtomicOp<"max.s", atomic_load_max, type, "the signed maximum with b">,
    AtomicOp<"and.b", atomic_load_and, type, "old & b">,
    AtomicOp<"or.b", atomic_load_or, type, "the bitwise or with b">,
    AtomicOp<"xor.b", atomic_load_xor, type, "old ^ b">,
    AtomicOp<"exch.b", atomic_swap, type, "b">
  ];
}

defvar AtomicOps = IntegerAtomics<i32>.List # IntegerAtomics<i64>.List # [
  AtomicOp<"add.f", atomic_load_fadd, f32, "old + b">,
  AtomicOp<"add.f", atomic_load_fadd, f64, "old + b">,
  AtomicOp<"inc.u", atomic_load_uinc_wrap, i32, "0 if old >= b, else old + 1">,
  AtomicOp<"dec.u", atomic_load_udec_wrap, i32,
           "b if old is 0 or above b, else old - 1">
];
defvar CompareAndSwaps = !foreach(Type, [i32, i64],
    AtomicOp<"cas.b", atomic_cmp_swap, Type, "c if old equals b">);

class Atomic<int index, MemoryKind memory, bit inBlock, AtomicOp op,
             dag sources>
    : MyGPUInst<!add(!if(inBlock, 0x700, 0x300), !mul(memory.Index, 64), index),
                "atom"#memory.Suffix#!if(inBlock, ".block.", ".")#op.Name,
                memory.Class, (outs op.Registers:$d),
                !con((ins memory.Addr:$addr), sources),
                "d = the old value at "#memory.Text#", which becomes "#op.Text#
                !if(inBlock, ", atomically within the block", "")#
                ". Lanes go in order."> {
  let mayLoad = true;
  let mayStore = true;
  let VariesByLane = true;
}

foreach Memory = [GenericMemory, GlobalMemory, SharedMemory] in
foreach InBlock = !range(!add(Memory.IsGlobal, 1)) in {
  defvar Stem = "atom"#Memory.Suffix#!if(InBlock, ".block.", ".");
  defvar Test = !if(InBlock, Scopes<Memory>.Block, Scopes<Memory>.Wide);
  foreach I = !range(AtomicOps) in {
    defvar Op = AtomicOps[I];
    def RecordName<Stem#Op.Name>.Name
        : Atomic<I, Memory, InBlock, Op, (ins Op.Registers:$b)> {
      let Pattern = [(set Op.Type:$d,
          (Access<Memory, (ops node:$p, node:$b), [(Op.Node node:$p, node:$b)],
                  Test>
              Memory.Addr:$addr, Op.Type:$b))];
    }
  }
  foreach I = !range(CompareAndSwaps) in {
    defvar Op = CompareAndSwaps[I];
    def RecordName<Stem#Op.Name>.Name
        : Atomic<!add(48, I), Memory, InBlock, Op,
                 (ins Op.Registers:$b, Op.Registers:$c)> {
      let Pattern = [(set Op.Type:$d,
          (Access<Memory, (ops node:$p, node:$b, node:$c),
                  [(Op.Node node:$p, node:$b, node:$c)], Test>
              Memory.Addr:$addr, Op.Type:$b, Op.Type:$c))];
    }
  }
}

// Fences.

class Fence<int opcode, string scope>
    : MyGPUInst<opcode, "fence."#scope, FenceClass, (outs), (ins),
                "Waits until the warp's earlier accesses have finished, as "
                "the "#scope#" sees them."> {
  let hasSideEffects = true;
  let mayLoad = true;
  let mayStore = true;
}

def FENCE_BLOCK : Fence<0x3f0, "block">;
def FENCE_DEVICE : Fence<0x3f1, "device">;
def FENCE_SYSTEM : Fence<0x3f2, "system">;
