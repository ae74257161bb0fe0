"""contractions.py nvgpu | wmma: writes a program of matrix products, as vector.contract.

MLIR's own lowering then says which lane holds which element. The operands reach
shared memory by asynchronous copies. For each product, the program prints how
many elements differ from the host's.
"""

import sys
from dataclasses import dataclass

SHARED = "#gpu.address_space<workgroup>"


@dataclass
class Product:
    m: int
    n: int
    k: int
    operand: str
    sum: str
    # How B lies in memory.
    b_order: str = "n, k"


PRODUCTS = {
    "nvgpu": [
        Product(16, 8, 16, "f16", "f32"),
        Product(16, 8, 16, "f16", "f16", "k, n"),
        Product(16, 8, 8, "f16", "f16"),
        Product(16, 8, 32, "i8", "i32"),
        Product(16, 8, 4, "f32", "f32"),
        Product(16, 8, 8, "f32", "f32"),
    ],
    "wmma": [
        Product(16, 16, 16, "f16", "f32", "k, n"),
        Product(16, 16, 16, "f16", "f16"),
        Product(32, 8, 16, "f16", "f32", "k, n"),
    ],
}


def loops(bounds: dict[str, int], body: str) -> str:
    for index, bound in reversed(bounds.items()):
        body = f"affine.for %{index} = 0 to {bound} {{\n{body}\n}}"
    return body


def convert(result: str, source: str, from_type: str, to_type: str) -> str:
    operation = "bitcast" if from_type == to_type else "sitofp" if to_type[0] == "f" else "trunci"
    return f"{result} = arith.{operation} {source} : {from_type} to {to_type}"


def value(name: str, row: str, column: str) -> str:
    """A small integer, so that every type is exact."""
    return f"""%{name}.index = affine.apply affine_map<(r, c) ->
        ((r * 37 + c * 11 + r floordiv 3 + {ord(name)}) mod 13 - 6)>(%{row}, %{column})
      %{name}.i32 = arith.index_cast %{name}.index : index to i32"""


def matrix(name: str, rows: int, columns: int, type_: str, order: str = "r, c") -> str:
    memref = f"memref<{rows}x{columns}x{type_}>"
    fill = f"""{value(name, *order.split(", "))}
      {convert("%v", f"%{name}.i32", "i32", type_)}
      memref.store %v, %{name}[%r, %c] : {memref}"""
    return f"%{name} = gpu.alloc host_shared () : {memref}\n" + loops(
        {"r": rows, "c": columns}, fill
    )


def stage(name: str, rows: int, columns: int, type_: str) -> str:
    """Lane R copies row R in steps of 16 bytes, and reads the result."""
    shape, step = f"{rows}x{columns}x{type_}", 128 // int(type_[1:])
    copies = "\n".join(
        f"""%at{at} = arith.constant {at} : index
        %copy{at} = nvgpu.device_async_copy %{name}[%x, %at{at}], %{name}.shared[%x, %at{at}],
          {step} : memref<{shape}> to memref<{shape}, {SHARED}>"""
        for at in range(0, columns, step)
    )
    return f"""%{name}.rows = arith.constant {rows} : index
      %{name}.copies = arith.cmpi ult, %x, %{name}.rows : index
      scf.if %{name}.copies {{
        {copies}
        %group = nvgpu.device_async_create_group
        nvgpu.device_async_wait %group
      }}
      gpu.barrier
      %{name}.v = vector.transfer_read %{name}.shared[%c0, %c0], %pad {{in_bounds = [true, true]}}
        : memref<{shape}, {SHARED}>, vector<{shape}>"""


def function(name: str, p: Product) -> str:
    b_shape = (p.n, p.k) if p.b_order == "n, k" else (p.k, p.n)
    a, b = f"{p.m}x{p.k}x{p.operand}", f"{b_shape[0]}x{b_shape[1]}x{p.operand}"
    c = f"{p.m}x{p.n}x{p.sum}"
    # --convert-vector-to-gpu trips over the arith dialect's scalar products.
    compare = f"""{value("z", "m", "n")}
      %total = affine.for %k = 0 to {p.k} iter_args(%partial = %z.i32) -> i32 {{
        {value("a", "m", "k")}
        {value("b", "k", "n")}
        %term = llvm.mul %a.i32, %b.i32 : i32
        %next = llvm.add %partial, %term : i32
        affine.yield %next : i32
      }}
      {convert("%expected", "%total", "i32", p.sum)}
      %found = memref.load %z[%m, %n] : memref<{c}>
      %differs = arith.{"cmpf une" if p.sum[0] == "f" else "cmpi ne"}, %found, %expected : {p.sum}
      %one = arith.extui %differs : i1 to i32
      %old = memref.atomic_rmw addi %one, %wrong[] : (i32, memref<i32>) -> i32"""
    return f"""func.func @{name}() {{
      %c1 = arith.constant 1 : index
      %c32 = arith.constant 32 : index
      {matrix("a", p.m, p.k, p.operand)}
      {matrix("b", *b_shape, p.operand, "c, r" if p.b_order == "n, k" else "r, c")}
      {matrix("z", p.m, p.n, p.sum)}
      gpu.launch blocks(%b0, %b1, %b2) in (%g0 = %c1, %g1 = %c1, %g2 = %c1)
                 threads(%x, %t1, %t2) in (%s0 = %c32, %s1 = %c1, %s2 = %c1)
                 workgroup(%a.shared: memref<{a}, {SHARED}>, %b.shared: memref<{b}, {SHARED}>) {{
        %c0 = arith.constant 0 : index
        %pad = ub.poison : {p.operand}
        %z.pad = ub.poison : {p.sum}
        {stage("a", p.m, p.k, p.operand)}
        {stage("b", *b_shape, p.operand)}
        %z.v = vector.transfer_read %z[%c0, %c0], %z.pad {{in_bounds = [true, true]}}
          : memref<{c}>, vector<{c}>
        %d = vector.contract {{
          indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> ({p.b_order})>,
                           affine_map<(m, n, k) -> (m, n)>],
          iterator_types = ["parallel", "parallel", "reduction"]
        }} %a.v, %b.v, %z.v : vector<{a}>, vector<{b}> into vector<{c}>
        vector.transfer_write %d, %z[%c0, %c0] {{in_bounds = [true, true]}}
          : vector<{c}>, memref<{c}>
        gpu.terminator
      }}
      %wrong = memref.alloca() : memref<i32>
      %zero = arith.constant 0 : i32
      memref.store %zero, %wrong[] : memref<i32>
      {loops({"m": p.m, "n": p.n}, compare)}
      %count = memref.load %wrong[] : memref<i32>
      vector.print str "wrong: "
      vector.print %count : i32
      return
    }}"""


products = PRODUCTS[sys.argv[1]]
for number, product in enumerate(products):
    print(function(f"product{number}", product))
print("func.func @main() {")
for number in range(len(products)):
    print(f"call @product{number}() : () -> ()")
print("return\n}")
