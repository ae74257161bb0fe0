"""Prints a kernel with each form of the table, which ptxas must accept as we do."""

import re

import model
import ptx_forms

HEADER = ".version 8.8\n.target sm_80\n.address_size 64\n"
# Spellings that the table allows for brevity, and PTX does not.
LENIENT = re.compile(
    r"mmio|v4\..64|v\d\.b128|::func|::entry|volatile.local|^cvt.sat.s8.s8|^mbarrier(?=.*\.(cta|release|acquire))"
)
CONSTANTS = {"cp": 16, "applypriority": 128, "discard": 128, "alloca": 8}


def some_spellings(form):
    """Enough of them to use each word of the form, and each with each way of rounding."""
    wanted = set()
    for opcode in form.spellings():
        words = opcode.split(".")
        rounding = "".join(word for word in words if re.fullmatch("r[nzmp]i?", word))
        # The types are told apart by their places from the end.
        marks = {
            (rounding, word, index if model.TYPE.fullmatch(word) else 0)
            for index, word in enumerate(reversed(words))
        }
        if not marks <= wanted:
            wanted |= marks
            yield opcode


def operand_type(rule, opcode):
    name, types = rule.strip("=+*&|.?"), [w for w in opcode.split(".") if model.TYPE.fullmatch(w)]
    if name == "w":
        return types[0][0] + str(2 * model.width(types[0]))
    return types["tu".index(name)] if name in ("t", "u") else name


def fragment(opcode, matrix):
    """The registers that one lane has of the matrix a, b, c or d."""
    words = opcode.split(".")
    types = [word for word in words if model.TYPE.fullmatch(word)]
    if words[0] == "ldmatrix":
        return "b32", int(re.search(r"\.x(\d)", opcode)[1])
    m, n, k = map(int, re.search(r"m(\d+)n(\d+)k(\d+)", opcode).groups())
    name = dict(
        zip(
            "dabc",
            {1: types * 4, 2: [types[0], "f16", "f16", types[-1]]}.get(len(types), types),
            strict=True,
        )
    )[matrix]
    if words[0] == "wmma" and name == "f16" and matrix in "ab":
        return "b32", 8
    size = max(model.width(name), 32)
    return f"b{size}", {"a": m * k, "b": k * n}.get(matrix, m * n) * model.width(name) // 32 // size


def operands(form, opcode):
    words = opcode.split(".")
    matrices = iter([word for word in words if word in ("a", "b", "c", "d")] or "dabc")
    for rule in form.operands:
        name, count = operand_type(rule, opcode), 1
        if rule == "b64?" and "L2::cache_hint" not in words:
            continue
        if rule == "pred?" and not {"and", "or", "xor"} & set(words):
            continue
        if rule == "b32?" and not {"add", "min", "max"} & set(words):
            continue
        if name == "{}":
            name, count = fragment(opcode, next(matrices))
        elif name.startswith("["):
            yield "[%r64_0]"
            continue
        elif name == "const":
            yield str(CONSTANTS.get(form.mnemonic, 1))
            continue
        elif "*" in rule:
            count = 2 if "v2" in words else 4 if "v4" in words else 1
        bits = 32 if name == "any" else model.width(name)
        names = ", ".join(f"%r{bits}_{index}" for index in range(count))
        yield f"{{{names}}}" if count > 1 or "{}" in rule else names


def main():
    print(HEADER + ".visible .entry k() {\n  .reg .pred %r1_<8>;")
    for bits in (8, 16, 32, 64, 128):
        print(f"  .reg .b{bits} %r{bits}_<8>;")
    for form in ptx_forms.forms():
        if form.subject != "Control":
            for opcode in some_spellings(form):
                if not LENIENT.search(opcode):
                    print(f"  {opcode} {', '.join(operands(form, opcode))};")
    print("}")


if __name__ == "__main__":
    main()
