"""The CPU time and peak memory of a command, run in a fresh process on one thread (Linux and macOS)."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass

# A child starts with its parent's peak memory as its own, so a tiny process goes in between.
_LAUNCHER = """
import json, resource, subprocess, sys, time
started = time.perf_counter()
output = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
wall, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
print(json.dumps([used.ru_utime + used.ru_stime, wall, megabytes, output]))
"""
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    megabytes: float
    output: str


def python_cost(*arguments: str | os.PathLike[str], stdin: str = "") -> Cost:
    """What `python ARGUMENTS` costs, without the parses that an earlier run may have stored."""
    environment = {name: value for name, value in os.environ.items() if name != "MDSUM_PARSE_CACHE"}
    command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *arguments]
    done = subprocess.run(
        command, input=stdin, env=environment | ONE_THREAD, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise RuntimeError(f"the measured command failed:\n{done.stderr}")
    return Cost(*json.loads(done.stdout))
