"""`%run-case FILE [MODE]...` runs a kernel in every mode, and checks its results.

The function in Inputs/cases.py that has the file's name is given its path, and
returns the launch. Each MODE is options for mygpu-cc, in place of the usual modes.
"""

import runpy
import shlex
import sys
from pathlib import Path

from reference import MODES, run_everywhere

source = Path(sys.argv[1])
make = runpy.run_path(str(source.parent / "Inputs" / "cases.py"))[source.stem]
run_everywhere(source, make(source), [shlex.split(mode) for mode in sys.argv[2:]] or MODES)
