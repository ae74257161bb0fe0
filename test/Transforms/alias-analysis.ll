; RUN: opt-mygpu -aa-pipeline=mygpu-aa -passes=aa-eval -print-all-alias-modref-info \
; RUN:   -disable-output %s 2>&1 | FileCheck %s
; RUN: opt-mygpu -passes=aa-eval -print-all-alias-modref-info -disable-output %s 2>&1 | FileCheck %s

; CHECK-DAG: NoAlias: {{.*}} %global, {{.*}} %shared
; CHECK-DAG: NoAlias: {{.*}} %private, {{.*}} %shared
; CHECK-DAG: MayAlias: {{.*}} %constant, {{.*}} %global
; CHECK-DAG: MayAlias: {{.*}} %generic, {{.*}} %shared
; CHECK-DAG: NoAlias: {{.*}} %cast, {{.*}} %global
define void @spaces(ptr %generic, ptr addrspace(1) %global, ptr addrspace(3) %shared,
                    ptr addrspace(4) %constant, ptr addrspace(5) %private) {
  %cast = addrspacecast ptr addrspace(3) %shared to ptr
  load i8, ptr %generic
  load i8, ptr addrspace(1) %global
  load i8, ptr addrspace(3) %shared
  load i8, ptr addrspace(4) %constant
  load i8, ptr addrspace(5) %private
  load i8, ptr %cast
  ret void
}
