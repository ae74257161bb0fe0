"""Compares the simulator with the host: differential testing, as McKeeman named it in 1998."""

from collections.abc import Sequence
from typing import NamedTuple

from . import device, host, launch
from .device import Configuration
from .tools import Failure, Tools


class Case(NamedTuple):
    module: str
    kernel: str
    threads: int


def require_same(stage: str, actual: bytes, expected: bytes, source: str = "on the host") -> None:
    if actual == expected:
        return
    at = next(i for i in range(0, len(actual), 4) if actual[i : i + 4] != expected[i : i + 4])
    row, offset = divmod(at, launch.ROW_BYTES)
    got, wanted = (data[at : at + 4][::-1].hex() for data in (actual, expected))
    place = f"thread {row - 1}'s row" if row else "the common row"
    raise Failure(stage, f"byte {offset} of {place} is 0x{got}, and 0x{wanted} {source}")


def check_all(tools: Tools, cases: Sequence[Case], configuration: Configuration) -> None:
    """Raises the first failure. One module holds all the cases, to save starting the tools."""
    module = device.declared("\n".join(case.module for case in cases))
    with tools.scratch() as folder:
        code = device.compile_module(
            tools, module, configuration.compiler, folder, configuration.ptx_level
        )
        kernels = {case.kernel: case.threads for case in cases}
        expected = host.run(tools, module, kernels, configuration.machine.WarpSize)
        for _, kernel, threads in cases:
            actual = device.run(tools, code, kernel, threads, configuration.shuffle)
            require_same("result", actual, expected[kernel])


def require_defined(tools: Tools, case: Case, lanes: int) -> None:
    """Raises a failure of the host if it disagrees with itself."""
    module, kernels = device.declared(case.module), {case.kernel: case.threads}
    first, second = (host.run(tools, module, kernels, lanes, again) for again in (False, True))
    require_same("host", second[case.kernel], first[case.kernel])


def check(tools: Tools, case: Case, configuration: Configuration) -> Failure | None:
    """The compiler is blamed for a run only if the host is sure of the right result."""
    try:
        try:
            check_all(tools, [case], configuration)
        except Failure as failure:
            if failure.stage in ("simulator", "result"):
                require_defined(tools, case, configuration.machine.WarpSize)
            raise
    except Failure as failure:
        return failure
    return None
