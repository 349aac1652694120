"""Playwall beside MediaPipe, onnxruntime and TFLite, taking turns on one core.

Usage: peers.py PLAYWALL [CLIP]
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
from ai_edge_litert.interpreter import Interpreter
from mediapipe.python.solutions.pose import Pose

ROUNDS = 300
WARM_UP = 10
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
# Each network's file, and its multiply-adds without the unused mask.
NETWORKS = {
    "landmarks": ("pose_landmark_full", 351e6),
    "detector": ("pose_detection", 430e6),
}

# CPU and wall nanoseconds, and a count of what was done or found.
Lap = tuple[int, int, int]


class Playwall:
    """`playwall bench --serve`, which times itself."""

    def __init__(self, binary: str, raw: Path, clip: list[str]) -> None:
        command = [binary, "bench", "--serve", str(raw), *(["--clip", *clip] if clip else [])]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        width, height, count, self.kernels = self.answer()
        self.frames = np.fromfile(raw, np.uint8).reshape(int(count), int(height), int(width), 3)

    def answer(self) -> list[str]:
        assert self.process.stdout
        return self.process.stdout.readline().split() or sys.exit("playwall stopped")

    def lap(self, request: str) -> Lap:
        print(request, file=self.process.stdin, flush=True)
        cpu, wall, count = map(int, self.answer())
        return cpu, wall, count


def lap(work: Callable[[], object]) -> Lap:
    cpu = time.process_time_ns()
    wall = time.perf_counter_ns()
    found = work()
    return time.process_time_ns() - cpu, time.perf_counter_ns() - wall, int(found is not None)


def onnx(path: Path) -> Callable[[], object]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    (source,) = session.get_inputs()
    feed = {source.name: np.random.default_rng(1).random(source.shape, np.float32)}
    return lambda: session.run(None, feed)


def tflite(path: Path) -> Callable[[], object]:
    interpreter = Interpreter(model_path=str(path), num_threads=1)
    interpreter.allocate_tensors()
    (source,) = interpreter.get_input_details()
    interpreter.set_tensor(source["index"], np.random.default_rng(1).random(source["shape"], np.float32))
    return lambda: interpreter.invoke()


def follow(pose: Pose, frame: object) -> object:
    return pose.process(frame).pose_landmarks


def race(playwall: Playwall) -> dict[tuple[str, str], list[Lap]]:
    models = CACHE / "playwall/models"
    peers = {(task, "onnxruntime"): onnx(models / f"{name}.onnx") for task, (name, _) in NETWORKS.items()}
    peers |= {(task, "XNNPACK"): tflite(models / f"{name}.tflite") for task, (name, _) in NETWORKS.items()}
    pose = Pose(model_complexity=1)
    last = len(playwall.frames) - 1
    laps: dict[tuple[str, str], list[Lap]] = defaultdict(list)
    for turn in range(WARM_UP + ROUNDS):
        # To and fro, so that a short clip has no cut in it.
        at = last - abs(turn % max(2 * last, 1) - last)
        laps["frame", "Playwall"].append(playwall.lap(f"frame {at}"))
        laps["frame", "MediaPipe"].append(lap(partial(follow, pose, playwall.frames[at])))
        for task in [*NETWORKS, "peak"]:
            laps[task, "Playwall"].append(playwall.lap(task))
            for key in (key for key in peers if key[0] == task):
                laps[key].append(lap(peers[key]))
    return {key: all_laps[WARM_UP:] for key, all_laps in laps.items()}


def main() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        playwall = Playwall(sys.argv[1], Path(folder) / "frames", sys.argv[2:])
    laps = race(playwall)
    peak = max(count / cpu for cpu, _, count in laps.pop(("peak", "Playwall")))
    _, height, width, _ = playwall.frames.shape
    print(
        f"\n{ROUNDS} rounds at {width}x{height}, {playwall.kernels} kernels, {peak:.0f} G multiply-adds a second at best\n"
    )
    print("| ms | | CPU median | CPU p99 | wall median | wall p99 |\n|---|---|---|---|---|---|")
    medians = {}
    for (task, engine), times in laps.items():
        figures = np.percentile(np.array(times)[:, :2] / 1e6, [50, 99], axis=0).T.flatten()
        medians[task, engine] = figures[0]
        print(f"| {task} | {engine} | " + " | ".join(f"{figure:.2f}" for figure in figures) + " |")
    found = [sum(count for *_, count in laps["frame", engine]) for engine in ("Playwall", "MediaPipe")]
    ratio = medians["frame", "Playwall"] / medians["frame", "MediaPipe"]
    print(f"\nframe: {ratio:.2f} of MediaPipe; somebody was found in {found[0]} and {found[1]} frames")
    for task, (_, work) in NETWORKS.items():
        ratio = medians[task, "Playwall"] / min(medians[task, peer] for peer in ("onnxruntime", "XNNPACK"))
        print(
            f"{task}: {ratio:.2f} of the faster peer; its dense arithmetic alone takes {work / peak / 1e6:.2f} ms"
        )


if __name__ == "__main__":
    main()
