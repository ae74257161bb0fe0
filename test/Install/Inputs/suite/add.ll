; RUN: llc -load-pass-plugin=%plugin -mtriple=spir64-mygpu < %s | FileCheck %s

define i32 @add(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  ret i32 %sum
}
