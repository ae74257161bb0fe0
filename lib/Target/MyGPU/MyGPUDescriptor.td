//===-- MyGPUDescriptor.td - What a launcher knows of a kernel ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A field is one record. From it mygpu-tblgen derives its member of the C
// structure, its row in the manual, and the table entry by which it is
// packed, unpacked, printed, parsed, checked against its limit, and gathered
// over the call graph.
//
//===----------------------------------------------------------------------===//

/// Says which layout and rules an object follows. A field in reserved space
/// whose zero means "as before" needs no new version.
def DescriptorFormat {
  int Version = 1;
  int Size = 64;
}

/// What a kernel's figure has to do with those of the functions that it calls.
class Gathering<string summary> {
  string Summary = summary;
}
def KernelOnly : Gathering<"">;
def OwnOnly : Gathering<"Own">;
def Greatest : Gathering<"Greatest">;
def LongestChain : Gathering<"Longest chain">;

/// An unsigned little-endian integer. The record's name is the member's.
class DescriptorField<int offset, int size, string directive> {
  int Offset = offset;
  int Size = size;

  /// Without its dot. Empty if the assembler fills the field in itself.
  string Directive = directive;

  /// If not, a directive that is left out gives zero.
  bit IsRequired = false;

  /// The field of class Machine that is the largest value, if any.
  string Limit = "";

  /// True if the only values are 0 and 1.
  bit IsFlag = false;

  /// Unless it is KernelOnly, a device function's record has the field too.
  Gathering Gather = KernelOnly;

  /// If so, it is zero in an object that needs no linking.
  bit IsForLinker = false;

  string Summary;
}

def Version : DescriptorField<0, 2, ""> {
  let Summary = "The format version.";
}

def ProcessorId : DescriptorField<2, 2, ""> {
  let Summary = "The processor that the code is scheduled for.";
}

def Registers : DescriptorField<4, 2, "registers"> {
  let Gather = Greatest;
  let IsRequired = true;
  let Limit = "RegistersPerThread";
  let Summary = "Registers that a thread uses, from r0, before rounding up to "
                "a step.";
}

def UniformRegisters : DescriptorField<6, 2, "uniform_registers"> {
  let Gather = Greatest;
  let Limit = "UniformRegisters";
  let Summary = "Uniform registers that a warp uses, from ur0.";
}

def Entry : DescriptorField<8, 8, ""> {
  let Summary = "The kernel's first instruction, given by a relocation.";
}

def SharedBytes : DescriptorField<16, 4, "shared_bytes"> {
  let Limit = "SharedBytesPerSM";
  let Summary = "Static shared memory of a block. A launch may add more.";
}

def StackBytes : DescriptorField<20, 4, "stack_bytes"> {
  let Gather = LongestChain;
  let Limit = "PrivateBytesPerThread";
  let Summary = "Private memory of a thread, for all that it can call.";
}

def SpillBytes : DescriptorField<24, 4, "spill_bytes"> {
  let Gather = LongestChain;
  let Summary = "Bytes that a thread spills, to any memory. For reports only.";
}

let Limit = "ThreadsPerBlock" in {
  def MaxThreads : DescriptorField<28, 2, "max_threads"> {
    let Summary = "The most threads that a block may have; 0 if unstated.";
  }

  foreach Axis = ["x", "y", "z"] in
  def BlockSize # !toupper(Axis)
      : DescriptorField<!add(30, !mul(2, !find("xyz", Axis))), 2,
                        "block_size_" # Axis> {
    let Summary = "The size that a block must have in " # Axis #
                  "; 0 if any will do.";
  }
}

def MinBlocks : DescriptorField<36, 2, "min_blocks"> {
  let Summary = "Blocks that the author wants resident on an SM; 0 if "
                "unstated.";
}

def StackIsEstimate : DescriptorField<38, 1, "stack_is_estimate"> {
  let Gather = Greatest;
  let IsFlag = true;
  let Summary = "1 if recursion or a dynamic alloca may need more than the "
                "stated stack.";
}

def MaskStackDepth : DescriptorField<40, 4, "mask_stack_depth"> {
  let Gather = LongestChain;
  let Summary = "The most regions that a warp has open at once, on a machine "
                "with a mask stack.";
}

let IsForLinker = true in {
  def MaxRegisters : DescriptorField<44, 2, "max_registers"> {
    let Limit = "RegistersPerThread";
    let Summary = "The cap on the registers of all that the kernel calls; 0 if "
                  "there is none.";
  }

  def NeedsLockstep : DescriptorField<46, 1, "needs_lockstep"> {
    let Gather = OwnOnly;
    let IsFlag = true;
    let Summary = "1 if the code needs its callers to keep the warp in "
                  "lockstep.";
  }

  def KeepsLockstep : DescriptorField<47, 1, "keeps_lockstep"> {
    let Gather = OwnOnly;
    let IsFlag = true;
    let Summary = "1 if the warp is in lockstep at each call of other objects' "
                  "code.";
  }

  def DynamicStackBytes : DescriptorField<48, 4, "dynamic_stack_bytes"> {
    let Summary = "Stack to add if recursion or a dynamic alloca is in reach; "
                  "0 for the default.";
  }

  def SharedAlignment : DescriptorField<52, 4, "shared_alignment"> {
    let Gather = Greatest;
    let Summary = "The alignment of the shared memory sized at launch, if it "
                  "is above 16.";
  }

  def NeverPolls : DescriptorField<56, 1, "never_polls"> {
    let Gather = OwnOnly;
    let IsFlag = true;
    let Summary = "1 if nothing that the code loads can be what another lane "
                  "is yet to write.";
  }
}

//===----------------------------------------------------------------------===//
// Arguments
//===----------------------------------------------------------------------===//

/// What a launcher must supply. The directive uses the name in lower case.
class ArgumentKind<int value, string name, string summary> {
  int Value = value;
  string Name = name;
  string Summary = summary;
}

def : ArgumentKind<0, "Integer", "An integer.">;
def : ArgumentKind<1, "Float", "A floating-point number.">;
def : ArgumentKind<2, "Bytes", "A vector or an aggregate, by value.">;
def : ArgumentKind<3, "Global", "A global or generic address of 64 bits.">;
def : ArgumentKind<4, "Constant", "A 64-bit address of read-only memory.">;
def : ArgumentKind<5, "Shared",
                   "A 32-bit offset that the launcher assigns, after the "
                   "static shared bytes.">;
