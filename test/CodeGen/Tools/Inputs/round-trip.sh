#!/usr/bin/env bash
# round-trip.sh KERNEL.cl... works in the current folder. It checks that llc's
# text assembles to the code in llc's object, and that the other tools take both.
set -euo pipefail

for source; do
  mygpu-cc -O3 -emit-llvm "$source" -o k.bc
  llc-mygpu -O3 -verify-machineinstrs k.bc -o k.s
  llc-mygpu -O3 -filetype=obj k.bc -o direct.o
  llvm-mc-mygpu -filetype=obj k.s -o assembled.o
  for object in direct assembled; do
    llvm-objdump-mygpu -d -r - <$object.o >$object.txt
  done
  diff direct.txt assembled.txt
  # An instruction that does not decode has no control code.
  test "$(grep -c '{stall=' direct.txt)" = "$(grep -c '{stall=' k.s)"
  llvm-mca-mygpu -iterations=1 k.s -o report.txt
  echo "$source: the same"
done
