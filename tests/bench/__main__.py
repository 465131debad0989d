"""Runs the named benchmarks, or all of them."""

import sys
import tempfile
from pathlib import Path

from bench import library, serving
from support.harness import ROOT

BENCHMARKS = {"serving": serving, "library": library}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"no benchmark {', '.join(unknown)}; there are: {', '.join(BENCHMARKS)}")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"## {BENCHMARKS[name].__doc__}\n", flush=True)
    # Not in /tmp, which may be memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as folder:
        BENCHMARKS[name].run(Path(folder))
