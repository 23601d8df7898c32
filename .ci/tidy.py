#!/usr/bin/env python3
"""tidy.py BUILD_FOLDER: runs clang-tidy on every line of a build that is up to date, and checks that
Clang vectorizes the loops that ask for it. A file that has passed is left until it is rebuilt."""
import concurrent.futures
import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@functools.lru_cache(maxsize=None)
def text_of(path):
    return path.read_text(errors="replace") if path.exists() else ""


@functools.lru_cache(maxsize=None)
def forks_of(path):
    """The files that this one is or includes, and whose lines depend on the code path."""
    text = text_of(path)
    forks = {path} if re.search(r"^#\s*(el)?if.*\bSIMD_(LANES|AVX)", text, re.M) else set()
    return forks.union(*(forks_of(ROOT / h) for h in re.findall(r'^#include "(.*)"', text, re.M)))


class Unit:
    """One way in which one file is compiled."""

    def __init__(self, entry):
        self.folder, self.source = Path(entry["directory"]), Path(entry["file"])
        words = shlex.split(entry["command"])[1:]
        self.flags = words[:words.index("-o")]
        self.object = self.folder / words[words.index("-o") + 1]
        self.code_path = tuple(flag for flag in self.flags if flag.startswith("-DSIMD_"))
        # Intrinsics take long to read, and so do wide vectors.
        self.cost = (any("AVX" in flag for flag in self.code_path), "-DSIMD_LANES=16" in self.flags)

    def tidy(self):
        return self, "tidy", ["clang-tidy", "--quiet", self.source, "--", *self.flags]

    def vectorize(self):
        return self, "vectors", ["clang", *self.flags, "-Werror", "-c", self.source, "-o", os.devnull]


def plan(units):
    """A kernel has the same lines on every code path. So each file is checked on its cheapest, and
    on another only if that shows new lines of a fork."""
    sources, forks = set(), set()
    for unit in sorted(units, key=lambda unit: (unit.cost, unit.source)):
        shown = {(fork, unit.code_path) for fork in forks_of(unit.source)}
        if unit.source not in sources or not shown <= forks:
            yield unit.tidy()
        sources.add(unit.source)
        forks |= shown
        # The sanitized build cannot tell, since its checks keep loops from being vectorized.
        if re.search(r"omp simd|\bGDL_EACH\(", text_of(unit.source)):
            yield unit.vectorize()


def passes(job):
    unit, check, command = job
    stamp = unit.object.with_suffix(f".{check}")
    inputs = [unit.object, ROOT / ".clang-tidy", __file__, shutil.which(command[0])]
    if stamp.exists() and all(os.path.getmtime(path) < stamp.stat().st_mtime for path in inputs):
        return True
    result = subprocess.run(command, cwd=unit.folder, text=True, errors="replace",
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(re.sub(r"\d+ warnings? generated\.\n", "", result.stdout), end="", flush=True)
    return result.returncode == 0


def main(build):
    units = map(Unit, json.loads((build / "compile_commands.json").read_text()))
    jobs = list(plan(unit for unit in units if build not in unit.source.resolve().parents))
    with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(passes, jobs)).count(False)
    if failures:
        sys.exit(f"{failures} of {len(jobs)} checks failed")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
