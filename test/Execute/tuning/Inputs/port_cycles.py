"""Compares the bank conflicts in the floating-point code of two listings."""

import re
import sys
from collections import Counter
from pathlib import Path


def measure(path):
    mnemonics, conflicts = [], 0
    for mnemonic, sources in re.findall(r"\t(f[a-z]+) r\d+,(.*)\{", Path(path).read_text()):
        numbers = {int(number) for number in re.findall(r"\br(\d+)", sources)}
        busiest = max(Counter(number % 2 for number in numbers).values(), default=0)
        conflicts += busiest - (len(numbers) + 1) // 2
        mnemonics.append(mnemonic)
    return mnemonics, conflicts


before, after = map(measure, sys.argv[1:])
print("same arithmetic:", before[0] == after[0])
print("conflicts at least halved:", 0 <= 2 * after[1] < before[1])
