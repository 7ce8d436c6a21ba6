"""Run a task in a fresh clone, on any system: python tasks.py demo | test | lint | bench

Each task installs what it needs into .venv, once, and again when pyproject.toml changes.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent
VENV = ROOT / ".venv"


def run(program: str, *words: str | Path, venv: Path = VENV) -> None:
    path = venv / ("Scripts" if sys.platform == "win32" else "bin") / program
    subprocess.run([path, *words], cwd=ROOT, check=True)


def install(name: str, listed_in: Path, *words: str | Path, venv: Path = VENV) -> None:
    stamp = venv / f"has-{name}"
    if not (venv / "pyvenv.cfg").exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    if not stamp.exists() or stamp.stat().st_mtime < listed_in.stat().st_mtime:
        run("python", "-m", "pip", "install", "-q", *words, venv=venv)
        stamp.touch()


def install_radlog(extra: str = "") -> None:
    install(extra or "radlog", ROOT / "pyproject.toml", "-e", f".[{extra}]" if extra else ".")


def demo() -> None:
    install_radlog()
    run("radlog", "demo")


def test() -> None:
    install_radlog("test")
    run("pytest", "-q", "-n", "auto")


def lint() -> None:
    install_radlog("dev")
    run("ruff", "check", ".")
    run("ruff", "format", "--check", ".")
    run("pyright")
    run("lint-imports")


def bench() -> None:
    install_radlog("test")
    # Installing d20 overwrites lark with an old fork, so the peers live apart.
    peers = ROOT / "benchmarks/peers/requirements.txt"
    install("peers", peers, "-r", peers, venv=ROOT / ".venv-peers")
    run("python", "benchmarks/run.py")


TASKS = {task.__name__: task for task in (demo, test, lint, bench)}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in TASKS:
        sys.exit(f"Name one task: {', '.join(TASKS)}.")
    # Without cached bytecode, every process that a test or benchmark starts compiles radlog anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    try:
        TASKS[sys.argv[1]]()
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
