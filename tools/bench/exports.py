"""Times `export` at two sizes and takes its peak memory, beside jq picking the trials out of the same logs.

Usage: exports.py PLAYWALL
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from records import JQ, fill, sample_log

SIZES = (5_000, 50_000)
FORMATS = ("csv", "json", "sql", "studio")
ROUNDS = 3


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """The seconds that a command took, and the most megabytes that it held."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    began = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    binary = str(Path(sys.argv[1]).resolve())
    commands = {"jq": JQ}
    for form in FORMATS:
        commands[form] = [binary, "--data", ".", "export", "--format", form, "--out", "out"]
    seconds_each: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as name:
        log = sample_log(binary, name)
        for size in SIZES:
            data = Path(name) / str(size)
            fill(data, log, size, children=size // 100)
            times: dict[str, float] = {}
            for what, command in commands.items():
                rounds = [measure(command, data) for _ in range(ROUNDS)]
                times[what] = statistics.median(seconds for seconds, _ in rounds)
                peak = max(megabytes for _, megabytes in rounds)
                growth = times[what] / size / seconds_each.setdefault(what, times[what] / size)
                print(
                    f"{size} sessions, {what}: {times[what]:.1f} s, {times[what] / times['jq']:.2f} of jq's time, "
                    f"{peak:.0f} MB; each session takes {growth:.2f} of what it does among {SIZES[0]}"
                )


if __name__ == "__main__":
    main()
