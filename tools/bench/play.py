"""Measures whole runs of Playwall: start-up, idling, memory and latency.

Usage: play.py PLAYWALL [MINUTES]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SESSIONS = 200
# A microphone that plays a file, and a loudspeaker that goes nowhere.
SOUND_DEVICE = """pcm.!default { type plug slave { format S16_LE rate 48000 channels 1
    pcm { type file file "/dev/null" infile "microphone.raw" slave.pcm { type null } } } }"""
# Max says something new every few seconds, so the voice is never served from its cache.
TALKING = """State "Talk" {
    MaxSays("Here comes number " + Random(100, 9999) + ".");
    if (CurrentPose) { DemonstrateAnimatedPose(CurrentPose); } else { ShufflePoses(); }
    when (SpeechRecognized == "yes") { Note("heard"); }
    when (Time == 4) { NextPose(); NextState = "Talk"; }
}"""
BRIEF = """State "Again" {
    StartSession();
    if (Count % 4 == 0) { SpeakAsync("Number " + Random(100, 9999)); }
    when (SpeechRecognized == "yes") { Note("heard"); }
    when (Time == 0.6) { NextState = "Again"; }
}"""


class Room:
    """A folder to play in."""

    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary = binary
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        self.environment["ALSA_CONFIG_PATH"] = str(folder / "sound.conf")
        for name, text in {"sound.conf": SOUND_DEVICE, "talking.acta": TALKING, "brief.acta": BRIEF}.items():
            (folder / name).write_text(text)

    def run(self, *command: str | Path) -> bytes:
        return subprocess.run(command, cwd=self.folder, check=True, input=b"", stdout=subprocess.PIPE).stdout

    def ffmpeg(self, arguments: str) -> bytes:
        return self.run("ffmpeg", "-v", "error", *arguments.split())

    @contextmanager
    def running(self, *command: str | Path, **variables: str) -> Iterator["subprocess.Popen[bytes]"]:
        environment = self.environment | variables
        with subprocess.Popen(
            command, cwd=self.folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    def logs(self, data: str) -> list[Path]:
        return sorted((self.folder / data).glob("sessions/*/log.jsonl"))


def status_mb(process: "subprocess.Popen[bytes]", field: str) -> int:
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 // 10**6


def cpu_s(process: "subprocess.Popen[bytes]") -> float:
    ticks = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def first_picture(room: Room) -> str:
    with room.running("Xvfb", "-displayfd", "1", "-screen", "0", "960x540x24", "-fbdir", ".") as server:
        assert server.stdout
        display = ":" + server.stdout.readline().decode().strip()
        screen = room.folder / "Xvfb_screen0"
        began = time.monotonic()
        with room.running(room.binary, "--data", "start", "play", "--source", "sim:able", DISPLAY=display):
            while len(set(screen.read_bytes()[-500_000::97])) < 30 and time.monotonic() < began + 30:
                time.sleep(0.02)
            return f"{time.monotonic() - began:.1f} s"


def idling(room: Room) -> str:
    room.run(room.binary, "bench", "--serve", "frames.raw")
    room.ffmpeg("-f rawvideo -pix_fmt rgb24 -s 640x480 -r 30 -i frames.raw child.mp4")
    room.ffmpeg("-i child.mp4 -vf crop=160:480:0:0,scale=640:480,setsar=1 empty.mp4")
    shares = []
    for clip in ("empty.mp4", "child.mp4"):
        with room.running(
            room.binary, "--data", "idle", "play", "--source", clip, "--headless", "--mic", "on"
        ) as game:
            time.sleep(6)
            before = cpu_s(game)
            time.sleep(12)
            shares.append((cpu_s(game) - before) / 12)
    return f"{shares[0]:.0%} of a core, against {shares[1]:.0%} in play: {shares[0] / shares[1]:.2f}"


def memory(room: Room) -> str:
    with room.running(room.binary, "--data", "brief", "play", "brief.acta", "--source", "sim:able") as game:
        sizes = []
        for count in range(SESSIONS // 4, SESSIONS + 1, SESSIONS // 4):
            while len(room.logs("brief")) < count and game.poll() is None:
                time.sleep(0.2)
            sizes.append(f"{status_mb(game, 'VmRSS')} after {count}")
        return f"{status_mb(game, 'VmHWM')} MB at most; {', '.join(sizes)} sessions"


def latency(room: Room, minutes: float) -> str:
    with room.running(room.binary, "--data", "talking", "play", "talking.acta", "--source", "sim:able"):
        time.sleep(minutes * 60)
    lines: list[dict[str, Any]] = [
        json.loads(line) for line in room.logs("talking")[0].read_text().splitlines()
    ]
    said, heard, governed = (
        sum(line["event"] == event for line in lines) for event in ("said", "heard", "governor")
    )
    end = lines[-1]
    decided = end["latency_ms"]
    tracked = end["tracking_ms"]["median"]
    return (
        f"median {decided['median']} ms, p99 {decided['p99']} ms, which is {decided['p99'] / tracked:.1f} times the "
        f"median tracked frame; {end['fps']} frames a second and {end['dropped']} dropped in {minutes:g} minutes, "
        f"with {said} lines said, {heard} words heard and {governed} steps of the governor"
    )


def main() -> None:
    binary = Path(sys.argv[1]).resolve()
    minutes = float(sys.argv[2]) if sys.argv[2:] else 10
    with tempfile.TemporaryDirectory() as folder:
        room = Room(binary, Path(folder))
        room.run(binary, "say", "Yes!", "--out", "yes.wav")
        word = room.ffmpeg("-i yes.wav -af apad=whole_dur=1.7 -f s16le -")
        (room.folder / "microphone.raw").write_bytes(word * int((minutes * 60 + 180) / 1.7))
        print(f"\nbinary: {binary.stat().st_size / 1e6:.1f} MB")
        print("start to first picture:", first_picture(room), flush=True)
        print("nobody in view:", idling(room), flush=True)
        print("memory:", memory(room), flush=True)
        print("capture to decision:", latency(room, minutes))


if __name__ == "__main__":
    main()
