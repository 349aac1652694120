"""Times listing and reporting over many sessions, beside jq picking the trials out of the same logs.

Usage: records.py PLAYWALL
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

SIZES = (1_000, 10_000)
ROUNDS = 5
TRIALS = 'select(.event == "trial") | .outcome'
JQ = ["find", "sessions", "-name", "log.jsonl", "-exec", "jq", TRIALS, "{}", "+"]


def sample_log(binary: str, data: str) -> str:
    """The log of a session of 24 trials."""
    play = [binary, "--data", data, "play", "--source", "puppet:needs-help", "--headless", "--fast"]
    return Path(subprocess.run(play, check=True, capture_output=True, text=True).stdout.strip()).read_text()


def fill(data: Path, log: str, count: int, children: int | None = None) -> None:
    """Unless they are shared among `children`, half are one child's, which is far more than any child has."""
    first, rest = log.split("\n", 1)
    for number in range(count):
        start = datetime(2020, 1, 1) + timedelta(hours=4 * number)
        child = f"c{number % 200}" if number % 2 else "c0"
        if children:
            child = f"c{number % children}"
        header = json.loads(first) | {"start": f"{start.isoformat()}+01:00", "child": child}
        folder = data / "sessions" / f"{start:%Y%m%d-%H%M%S}-bcdf"
        folder.mkdir(parents=True)
        (folder / "log.jsonl").write_text(f"{json.dumps(header)}\n{rest}")


def seconds(command: list[str], folder: Path) -> float:
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> None:
    binary = str(Path(sys.argv[1]).resolve())
    commands = {
        "jq": JQ,
        "sessions": [binary, "--data", ".", "sessions"],
        "one child's report": [binary, "--data", ".", "report", "--child", "c0", "--out", "r.html"],
        "the clinic's report": [binary, "--data", ".", "report", "--out", "r.html"],
    }
    with tempfile.TemporaryDirectory() as name:
        log = sample_log(binary, name)
        for size in SIZES:
            data = Path(name) / str(size)
            fill(data, log, size)
            rounds = [[seconds(command, data) for command in commands.values()] for _ in range(ROUNDS)]
            medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
            for what, median in zip(commands, medians, strict=True):
                print(f"{size} sessions, {what}: {median:.2f} s, {median / medians[0]:.2f} of jq's time")


if __name__ == "__main__":
    main()
