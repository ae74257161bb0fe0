#!/bin/sh
# Prints llc's error for each file. Fails unless llc ends with status 1, and
# says the same, at -O0 and at -O3.

refuse() {
  llc-mygpu -mcpu=mg10 -mygpu-relocatable=0 -o /dev/null "$@" 2>&1
  [ $? = 1 ]
}

for file; do
  plain=$(refuse -O0 "$file") && optimized=$(refuse -O3 "$file") &&
    [ "$plain" = "$optimized" ] || exit 1
  echo "$plain"
done
