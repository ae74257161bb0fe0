"""`%run-case FILE [MODE]...` runs a kernel in every mode, and checks its results.

The function in Inputs/cases.py that has the file's name is given its path, and
returns the launch. Each MODE is options for mygpu-cc, in place of the usual modes.
With --32-lanes for a MODE, the usual modes run, less those of another width.
"""

import runpy
import shlex
import sys
from pathlib import Path

from reference import MODES, MODES_OF_32_LANES, run_everywhere

source = Path(sys.argv[1])
make = runpy.run_path(str(source.parent / "Inputs" / "cases.py"))[source.stem]
modes = [shlex.split(mode) for mode in sys.argv[2:]] or MODES
run_everywhere(source, make(source), MODES_OF_32_LANES if modes == [["--32-lanes"]] else modes)
