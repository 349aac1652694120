"""Compares what `playwall agree` prints with scikit-learn's Cohen's kappa, on tables from fixed seeds.

kappa.py PLAYWALL
"""

import json
import math
import random
import subprocess
import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.metrics import accuracy_score, cohen_kappa_score

TABLES = 300
SESSION = "20260302-100000-test"
POSTURES = ["arms-up", "bow", "clap"]
# 2, 1, 0, or None for a trial that could not be scored.
Ratings = list[int | None]


def ratings(chance: random.Random, count: int, to_copy: Ratings) -> Ratings:
    """Some raters always say the same, which is where kappa can be undefined."""
    matching = chance.choice([0, 1, 1, chance.random(), chance.random()])
    unsure = chance.choice([0, 0.1, 0.7])
    copying = chance.choice([0, 0.8]) if to_copy else 0

    def rating(place: int) -> int | None:
        if chance.random() < unsure:
            return None
        if chance.random() < copying:
            return to_copy[place]
        return chance.choice([1, 2]) if chance.random() < matching else 0

    return [rating(place) for place in range(count)]


def write_log(data: Path, judge: Ratings) -> None:
    outcomes = {2: "matched", 1: "matched", 0: "missed", None: "unscorable"}
    lines: list[dict[str, object]] = [{"t": 0, "event": "session", "start": "2026-03-02T10:00:00Z"}]
    for place, score in enumerate(judge):
        trial = {"number": place + 1, "posture": POSTURES[place % len(POSTURES)], "level": 1}
        lines.append({"t": place, "event": "trial", **trial, "outcome": outcomes[score], "score": score})
    folder = data / "sessions" / SESSION
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "log.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))


def write_scores(path: Path, scores: Ratings) -> None:
    rows = [f"{number},{'' if score is None else score}\n" for number, score in enumerate(scores, 1)]
    path.write_text("trial,score\n" + "".join(rows))


def check(printed: dict[str, float | None], first: Ratings, second: Ratings) -> float | None:
    """Fails unless the figures are scikit-learn's. Gives the difference in kappa, if that is defined."""
    pairs = [(a > 0, b > 0) for a, b in zip(first, second, strict=True) if a is not None and b is not None]
    assert printed["trials"] == len(pairs), printed
    if not pairs:
        assert printed["agreement"] is None and printed["kappa"] is None, printed
        return None
    columns = list(zip(*pairs, strict=True))
    assert printed["agreement"] == accuracy_score(*columns), printed
    expected = float(cohen_kappa_score(*columns))
    kappa = printed["kappa"]
    assert (kappa is None) == math.isnan(expected), (printed, expected)
    return None if kappa is None else abs(kappa - expected)


def compare(playwall: str, folder: Path, seed: int) -> list[float | None]:
    chance = random.Random(seed)
    count = chance.choice([1, 2, 5, 24, 200])
    judge = ratings(chance, count, [])
    scorer, other = ratings(chance, count, judge), ratings(chance, count, judge)
    files = [folder / "scorer.csv", folder / "other.csv"]
    write_log(folder / "data", judge)
    write_scores(files[0], scorer)
    write_scores(files[1], other)
    command: list[str | Path] = [playwall, "--data", folder / "data", "agree", SESSION]

    with_judge = json.loads(subprocess.check_output([*command, files[0]]))
    between = json.loads(subprocess.check_output([*command, *files]))
    differences = [check(with_judge, judge, scorer), check(between, scorer, other)]
    for posture, printed in with_judge["by_posture"].items():
        its_trials = slice(POSTURES.index(posture), None, len(POSTURES))
        differences.append(check(printed, judge[its_trials], scorer[its_trials]))
    return differences


def main() -> None:
    # scikit-learn warns of each kappa that is undefined.
    warnings.simplefilter("ignore")
    with TemporaryDirectory() as folder:
        found = [it for seed in range(TABLES) for it in compare(sys.argv[1], Path(folder), seed)]
    defined = [difference for difference in found if difference is not None]
    print(f"{len(found)} tables, of which {len(found) - len(defined)} have no kappa")
    print(f"the greatest difference from scikit-learn is {max(defined):.1e}")
    assert max(defined) < 1e-12 and len(defined) < len(found)


if __name__ == "__main__":
    main()
