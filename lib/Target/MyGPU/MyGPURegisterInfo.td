//===-- MyGPURegisterInfo.td - Registers ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

let Namespace = "MyGPU" in {
  def sub0 : SubRegIndex<32>;
  def sub1 : SubRegIndex<32, 32>;
  def sub01 : SubRegIndex<64>;
  def sub23 : SubRegIndex<64, 64>;
  def sub2 : ComposedSubRegIndex<sub23, sub0>;
  def sub3 : ComposedSubRegIndex<sub23, sub1>;
}

class MyGPUReg<string name, int index, bit uniform = false> : Register<name> {
  let Namespace = "MyGPU";
  let HWEncoding{7...0} = index;
  let HWEncoding{8} = uniform;
}

/// An aligned group of registers, named and encoded as its first.
class Tuple<string prefix, list<string> halves, list<SubRegIndex> indices>
    : RegisterWithSubRegs<"", !foreach(H, halves, !cast<Register>(prefix#H))> {
  let Namespace = "MyGPU";
  let AsmName = SubRegs[0].AsmName;
  let HWEncoding = SubRegs[0].HWEncoding;
  let SubRegIndices = indices;
  let CoveredBySubRegs = true;
}

class Pair<string prefix, int first>
    : Tuple<prefix, [""#first, ""#!add(first, 1)], [sub0, sub1]>;

// These are all that the encoding can name. A processor may have fewer.
foreach I = 0...254 in
  def R#I : MyGPUReg<"r"#I, I>, DwarfRegNum<[I]>;
foreach I = !range(0, 254, 2) in
  def R#I#"_64" : Pair<"R", I>;
foreach I = !range(0, 252, 4) in
  def R#I#"_128" : Tuple<"R", [""#I#"_64", ""#!add(I, 2)#"_64"],
                         [sub01, sub23]>;

foreach I = 0...62 in
  def UR#I : MyGPUReg<"ur"#I, I, true>, DwarfRegNum<[!add(256, I)]>;
foreach I = !range(0, 62, 2) in
  def UR#I#"_64" : Pair<"UR", I>;

foreach I = 0...6 in
  def P#I : MyGPUReg<"p"#I, I>, DwarfRegNum<[!add(320, I)]>;
foreach I = 0...15 in
  def B#I : MyGPUReg<"b"#I, I>, DwarfRegNum<[!add(352, I)]>;

// These read as zero (pt as true) at any width, and discard what is written.
let isConstant = true in {
  // It is the base of a kernel's frame.
  def RZ : MyGPUReg<"rz", 255>, DwarfRegNum<[255]>;
  foreach Width = ["_64", "_128"] in
    def RZ#Width : MyGPUReg<"rz", 255>;
  foreach Width = ["", "_64"] in
    def URZ#Width : MyGPUReg<"urz", 63, true>;
  def PT : MyGPUReg<"pt", 7>;
}

// A 16-bit value sits in the low half. The high half is undefined.
defvar Types32 = [i32, f32, f16, bf16, v2f16];
defvar Types64 = [i64, f64, v2i32, v2f32];
defvar Types128 = [v4i32, v4f32, v2i64, v2f64];

class MyGPURegClass<list<ValueType> types, int size, dag members>
    : RegisterClass<"MyGPU", types, size, members> {
  let Size = size;
}

def GPR32 : MyGPURegClass<Types32, 32, (sequence "R%u", 0, 254)>;
// Wide values go first: narrow ones fit the gaps, but not the reverse.
let AllocationPriority = 1 in
def GPR64 : MyGPURegClass<Types64, 64, (sequence "R%u_64", 0, 252, 2)>;
let AllocationPriority = 2 in
def GPR128 : MyGPURegClass<Types128, 128, (sequence "R%u_128", 0, 248, 4)>;

def UGPR32 : MyGPURegClass<Types32, 32, (sequence "UR%u", 0, 62)>;
def UGPR64 : MyGPURegClass<Types64, 64, (sequence "UR%u_64", 0, 60, 2)>;

def Pred : MyGPURegClass<[i1], 32, (add (sequence "P%u", 0, 6), PT)>;
def Barrier : MyGPURegClass<[untyped], 32, (sequence "B%u", 0, 15)>;

// What operands accept.
let isAllocatable = false in {
  def Reg32 : MyGPURegClass<Types32, 32, (add GPR32, RZ)>;
  def Reg64 : MyGPURegClass<Types64, 64, (add GPR64, RZ_64)>;
  def Reg128 : MyGPURegClass<Types128, 128, (add GPR128, RZ_128)>;
  def UReg32 : MyGPURegClass<Types32, 32, (add UGPR32, URZ)>;
  def UReg64 : MyGPURegClass<Types64, 64, (add UGPR64, URZ_64)>;
  def Any32 : MyGPURegClass<Types32, 32, (add Reg32, UReg32)>;
  def Any64 : MyGPURegClass<Types64, 64, (add Reg64, UReg64)>;
}
