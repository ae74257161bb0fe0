; RUN: split-file %s %t

; Recording changes nothing.
; DEFINE: %{call} = %t/call.ll -start-before=mygpu-prepare-selection
; DEFINE: %{llc} = llc-mygpu -mygpu-max-registers=16
; RUN: %{llc} %t/loop.ll -mygpu-verify=false -o %t/plain.s
; RUN: %{llc} %t/loop.ll -o - | diff %t/plain.s -
; RUN: %{llc} %{call} -mygpu-verify=false -o %t/plain.s
; RUN: %{llc} %{call} -o - | diff %t/plain.s -
; RUN: llc-mygpu -O0 %t/undefined-word.ll -o /dev/null

; DEFINE: %{plant} = not llc-mygpu -o /dev/null 2>&1
; RUN: %{plant} %t/loop.ll -mygpu-plant=source -mygpu-plant-in=IMUL | FileCheck %s --check-prefix=SOURCE
; SOURCE:      error: MyGPU value verifier: in function 'loop': r{{[0-9]+}} may wrongly hold
; SOURCE-NEXT: from
; SOURCE-NEXT: at bb.1+{{.*}} = IMUL

; The next turn of the loop gets the old value.
; RUN: %{plant} %t/loop.ll -mygpu-plant=erase -mygpu-plant-in=XOR | FileCheck %s --check-prefix=LOST
; LOST:      value verifier: in function 'loop': r{{[0-9]+}} may wrongly hold a result
; LOST-NEXT: from bb.1+{{.*}} = IMUL
; LOST-NEXT: at bb.1+{{.*}} = IMUL

; RUN: %{plant} %t/loop.ll -mygpu-plant=sink -mygpu-plant-in=IMUL | FileCheck %s --check-prefix=ORDER
; ORDER:      value verifier: in function 'loop': r{{[0-9]+}} never receives a result
; ORDER-NEXT: from bb.0+{{.*}} = LDG_VOLATILE_B32
; ORDER-NEXT: at bb.1+{{.*}} = IMUL

; RUN: %{plant} %t/loop.ll -mygpu-plant=source -mygpu-plant-in=BRA_IF | FileCheck %s --check-prefix=BRANCH
; BRANCH:      value verifier: in function 'loop': p1 may wrongly hold the first value of p1
; BRANCH-NEXT: from the function's entry
; BRANCH-NEXT: at bb.1+{{.*}} BRA_IF

; A reload goes missing, so the call's clobber shows.
; RUN: %{plant} %{call} -mygpu-max-registers=16 -mygpu-plant=erase -mygpu-plant-in=LDP_B32 | FileCheck %s --check-prefix=RELOAD
; RELOAD:      value verifier: in function 'caller': r{{[0-9]+}} may wrongly hold a result
; RELOAD-NEXT: from bb.0+{{.*}} CALL @callee
; RELOAD-NEXT: at bb.0

; RUN: %{plant} %{call} -mygpu-plant=erase -mygpu-plant-in=STP_B32 | FileCheck %s --check-prefix=SAVE
; SAVE:      in function 'caller': callee-saved r13 may wrongly hold a slot that was never written
; SAVE-NEXT: from the function's entry
; SAVE-NEXT: at bb.0+{{.*}} RET

; A predicate crosses the call in a register.
; RUN: %{plant} %{call} -mygpu-plant=result -mygpu-plant-in=ISETP_NE | FileCheck %s --check-prefix=PREDICATE
; PREDICATE:      value verifier: in function 'caller': p0 may wrongly hold a result
; PREDICATE-NEXT: from bb.0+{{.*}} CALL @callee
; PREDICATE-NEXT: at bb.0+{{.*}} = SEL

; The three ways to turn the verifiers on, and the default.
; DEFINE: %{bad} = llc-mygpu %t/loop.ll -mygpu-plant=erase -mygpu-plant-in=XOR -o /dev/null
; RUN: env MYGPU_VERIFY= %{bad}
; RUN: env MYGPU_VERIFY= not %{bad} -mygpu-verify 2>&1 | FileCheck %s --check-prefix=LOST
; RUN: env MYGPU_VERIFY= llc-mygpu %t/loop.ll -verify-machineinstrs -debug-pass=Arguments -o /dev/null 2>&1 | FileCheck %s --check-prefix=PASSES
; PASSES: -mygpu-record-values {{.*}} -mygpu-verify-values {{.*}}-mygpu-verify-convergence {{.*}}-mygpu-verify-control-codes

;--- loop.ll
define spir_kernel void @loop(ptr addrspace(1) %p) {
entry:
  %first = load volatile i32, ptr addrspace(1) %p
  br label %again
again:
  %x = phi i32 [ %first, %entry ], [ %next, %again ]
  %key = load volatile i32, ptr addrspace(1) %p
  %product = mul i32 %x, %key
  %next = xor i32 %product, %key
  %more = icmp ult i32 %key, 100
  br i1 %more, label %again, label %done
done:
  store i32 %next, ptr addrspace(1) %p
  ret void
}

;--- call.ll
define i32 @callee(i32 %x) noinline {
  ret i32 %x
}

define i32 @caller(i32 %a, i32 %b, i32 %c, i32 %d) noinline {
  %less = icmp slt i32 %a, %b
  %wide = zext i1 %less to i32
  %r = call i32 @callee(i32 %wide)
  %s = select i1 %less, i32 %r, i32 %c
  %t = mul i32 %s, %d
  ret i32 %t
}

;--- undefined-word.ll
; The load fills a fourth word, which the store after it does not care about.
define void @rotate(ptr %p, i32 %n) noinline {
entry:
  %first = load <7 x i32>, ptr %p, align 4
  br label %again
again:
  %v = phi <7 x i32> [ %first, %entry ], [ %next, %again ]
  %i = load volatile i32, ptr %p
  %old = extractelement <7 x i32> %v, i32 %n
  %next = insertelement <7 x i32> %v, i32 %old, i32 %i
  %more = icmp ne i32 %i, 0
  br i1 %more, label %again, label %done
done:
  store <7 x i32> %next, ptr %p, align 4
  ret void
}
