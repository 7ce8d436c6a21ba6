"""Run the benchmarks: all of them, or those named. Each is a bench_NAME.py with a main()."""

import platform
import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    every = sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))
    print(f"CPython {platform.python_version()} on {platform.machine()}")
    for name in sys.argv[1:] or every:
        module = import_module(f"bench_{name}")
        print(f"\n{name}: {module.__doc__.splitlines()[0]}")
        module.main()
