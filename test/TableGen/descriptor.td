// One record adds a field everywhere, and a misplaced one stops the build.

// DEFINE: %{tblgen} = mygpu-tblgen -I %root/lib/Target/MyGPU %s
// RUN: %{tblgen} -gen-descriptor-tables | FileCheck %s --check-prefix=TABLE
// RUN: %{tblgen} -gen-descriptor-docs | FileCheck %s --check-prefix=DOCS
// RUN: %{tblgen} -gen-descriptor-header -o %t.h
// RUN: echo '_Static_assert(__builtin_offsetof(MyGPUDescriptor, Colour) == 60, "");' > %t.c
// RUN: echo '_Static_assert(sizeof(MyGPUDescriptor) == 64, "");' >> %t.c
// RUN: clang -fsyntax-only -include %t.h %t.c

// RUN: not %{tblgen} -gen-descriptor-header -DOVERLAP 2>&1 | FileCheck %s --check-prefix=OVERLAP
// RUN: not %{tblgen} -gen-descriptor-header -DOUTSIDE 2>&1 | FileCheck %s --check-prefix=OUTSIDE

include "MyGPUDescriptor.td"

let Summary = "The kernel's colour." in {
  // TABLE: {"colour", 60, 2, false,
  // DOCS:  | 60 | 2 | `Colour` | `.colour` | | The kernel's colour. |
  def Colour : DescriptorField<60, 2, "colour">;

#ifdef OVERLAP
  // OVERLAP: :[[#@LINE+1]]:7: error: the field overlaps 'Entry'
  def Clash : DescriptorField<12, 4, "clash">;
#endif

#ifdef OUTSIDE
  // OUTSIDE: :[[#@LINE+1]]:7: error: the field lies outside the descriptor's 64 bytes
  def Beyond : DescriptorField<64, 4, "beyond">;
#endif
}
