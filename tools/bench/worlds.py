"""Times a world's tick on one core at three sizes, against the semantic paper's 0.1 s for 200 entities.

worlds.py PLAYWALL
"""

import json
import os
import subprocess
import sys

PAPERS_TICK_MS = 100


def main(playwall: str) -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for things in (200, 2_000, 20_000):
        command = [playwall, "world", "reef", "--things", str(things), "--seconds", "60"]
        found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        median = found["tick_ms"]["median"]
        worst = found["tick_ms"]["p99"]
        print(
            f"{found['things']:>6} things: median {median:.2f} ms, p99 {worst:.2f} ms, "
            f"{1000 * median / found['things']:.2f} µs each, {worst / PAPERS_TICK_MS:.3f} of the paper's tick"
        )


if __name__ == "__main__":
    main(sys.argv[1])
