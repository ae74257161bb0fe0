#!/usr/bin/env bash
# manual.sh SCRATCH PREFIX TREE: runs the commands of TREE/docs/mlir.md in the
# new folder SCRATCH, with PREFIX as the build tree.
set -eu
rm -rf "$1"
mkdir "$1"
cd "$1"
ln -s "$2" build
ln -s "$3/examples" examples
awk '/^```/ { inside = /sh$/; next } inside' "$3/docs/mlir.md" >commands.sh
sh -eu commands.sh
