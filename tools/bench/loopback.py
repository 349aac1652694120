"""Plays through PulseAudio, with the loudspeaker fed back into the microphone by a room's echo and a delay.

loopback.py PLAYWALL DATA

In each of five sessions, Max asks "Yes or no?" ten times with nobody there, and none of that may be an answer.
Then he goes on asking, and real children say "yes" over him, as loudly as he is heard. Each must be answered
within 600 ms of the word's end. A video is tracked meanwhile, so that the speed is that of everything at once.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, TypeAlias

import numpy
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[numpy.float32]

RATE = 16_000
BLOCK = 160
DELAY = RATE * 150 // 1000
# An echo lasts this many samples.
ECHO = 8192
ECHO_GAIN = 0.5
NOISE = 2e-4
ASKINGS = 50
SESSIONS = 5
LATEST_MS = 600
RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1", "--latency-msec=30"]
SCRIPT = """
State "Ask" {
    MaxSays("Yes or no?");
    when (SpeechRecognized == "yes" || SpeechRecognized == "no") { Note("answered"); }
    when (Time >= 1) { NextState = "Again"; }
}
State "Again" { NextState = "Ask"; }
"""


def read_sound(path: Path) -> Samples:
    command = [
        "ffmpeg",
        "-nostdin",
        "-v",
        "error",
        "-i",
        str(path),
        "-ac",
        "1",
        "-ar",
        str(RATE),
        "-f",
        "f32le",
        "-",
    ]
    return numpy.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, numpy.float32)


class Room:
    """Carries the loudspeaker's sound to the microphone, a block at a time."""

    def __init__(self, response: Samples, speaker: IO[bytes], microphone: IO[bytes]) -> None:
        response = response[: ECHO - BLOCK]
        self.spectrum = numpy.fft.rfft(response * (ECHO_GAIN / numpy.linalg.norm(response)), ECHO)
        self.speaker = speaker
        self.microphone = microphone
        self.coming = numpy.zeros(RATE, numpy.float32)
        self.random = numpy.random.default_rng(1)

    def step(self) -> None:
        played = numpy.frombuffer(self.speaker.read(4 * BLOCK), numpy.float32)
        if played.any():
            self.coming[DELAY : DELAY + ECHO] += numpy.fft.irfft(numpy.fft.rfft(played, ECHO) * self.spectrum)
        block = self.coming[:BLOCK] + self.random.normal(0, NOISE, BLOCK)
        self.microphone.write(block.astype(numpy.float32).tobytes())
        self.microphone.flush()
        self.coming = numpy.concatenate([self.coming[BLOCK:], numpy.zeros(BLOCK, numpy.float32)])

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * RATE / BLOCK)):
            self.step()

    def echo_level(self) -> float:
        """The root mean square of the next 0.4 s at the microphone."""
        blocks = []
        for _ in range(40):
            blocks.append(self.coming[:BLOCK].copy())
            self.step()
        return float(numpy.std(blocks))

    def say(self, word: Samples, level: float) -> None:
        """Returns when the word's last sample has gone to the microphone."""
        self.coming[: len(word)] += word * (level / word.std())
        self.wait(len(word) / RATE)


class Log:
    """The session's log, as far as it has been written."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self.lines: list[dict[str, Any]] = []
        self.length = 0

    def all(self, event: str) -> list[dict[str, Any]]:
        for path in self.data.glob("sessions/*/log.jsonl"):
            whole, newline, _ = path.read_bytes()[self.length :].rpartition(b"\n")
            self.lines.extend(map(json.loads, whole.splitlines()))
            self.length += len(whole + newline)
        return [line for line in self.lines if line["event"] == event]

    def await_question(self, room: Room) -> None:
        asked = len(self.all("said"))
        for _ in range(1000):
            if len(self.all("said")) > asked:
                return
            room.wait(0.03)
        sys.exit(f"Max has stopped asking, after {self.lines[-3:]}")


def start(stack: ExitStack, command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
    process = stack.enter_context(subprocess.Popen(command, **options))
    stack.callback(process.terminate)
    return process


def start_room(stack: ExitStack, folder: Path, response: Samples) -> Room:
    """Starts a sound server of our own, and writes the ALSA settings that lead to it."""
    socket = folder / "server"
    modules = [
        f"module-native-protocol-unix auth-anonymous=1 socket={socket}",
        "module-null-sink sink_name=speaker norewinds=1",
        "module-null-sink sink_name=air norewinds=1",
    ]
    options = ["-n", "--exit-idle-time=-1", "--disable-shm", "--use-pid-file=no"]
    environment = {**os.environ, "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    loads = [f"--load={module}" for module in modules]
    start(stack, ["pulseaudio", *options, *loads], env=environment, stderr=subprocess.DEVNULL)
    server = f"--server=unix:{socket}"
    while subprocess.run(["pactl", server, "info"], check=False, capture_output=True).returncode:
        time.sleep(0.1)
    pulse = f'type pulse server "unix:{socket}" device'
    (folder / "alsa.conf").write_text(
        f"pcm.!default {{ type asym capture.pcm {{ {pulse} air.monitor }} playback.pcm {{ {pulse} speaker }} }}"
    )
    speaker = start(stack, ["parec", server, "--device=speaker.monitor", *RAW], stdout=subprocess.PIPE).stdout
    microphone = start(stack, ["pacat", server, "--device=air", *RAW], stdin=subprocess.PIPE).stdin
    assert speaker and microphone
    return Room(response, speaker, microphone)


def answer_over_max(room: Room, log: Log, words: list[Samples]) -> Iterator[int | None]:
    """For each word, the milliseconds from its end until it was in the log."""
    log.await_question(room)
    room.wait(0.35)
    level = room.echo_level()
    for word in words:
        answered = len(log.all("heard"))
        log.await_question(room)
        room.wait(0.35)
        room.say(word, level)
        ended = time.monotonic()
        while len(log.all("heard")) == answered and time.monotonic() < ended + 2:
            room.step()
        is_yes = [line["text"] for line in log.all("heard")[answered:]] == ["yes"]
        yield round(1000 * (time.monotonic() - ended)) if is_yes else None


@contextmanager
def session(playwall: str, folder: Path, camera: Path) -> Iterator[Log]:
    """Plays the game, which lasts for a minute at most."""
    with TemporaryDirectory() as data, ExitStack() as stack:
        environment = {**os.environ, "ALSA_CONFIG_PATH": str(folder / "alsa.conf")}
        play = [playwall, "--data", data, "play", str(folder / "ask.acta"), "--source", str(camera)]
        game = start(stack, play, env=environment, stdout=subprocess.DEVNULL)
        log = Log(Path(data))
        yield log
        game.terminate()
        game.wait()
        end = log.all("end")[0]
        print(f"capture to decision, in ms: {end['latency_ms']}; frames dropped: {end['dropped']}")


def main() -> None:
    playwall = sys.argv[1]
    data = Path(sys.argv[2]).resolve()
    words = [read_sound(path) for path in sorted((data / "speech/child_yes").iterdir())]
    camera = data / "video/arms/PS7A1P1T1.avi"
    invented = 0
    delays: list[int | None] = []
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        (folder / "ask.acta").write_text(SCRIPT)
        room = start_room(stack, folder, read_sound(data / "sound/rooms/rir_mit_bedroom.wav"))
        for _ in range(SESSIONS):
            with session(playwall, folder, camera) as log:
                for _ in range(ASKINGS // SESSIONS + 1):
                    log.await_question(room)
                invented += len(log.all("heard"))
                delays.extend(answer_over_max(room, log, words))
    print(f"answers in {ASKINGS} askings with nobody there: {invented}")
    print(f'from the end of a child\'s "yes" over Max to its answer, in ms: {delays}')
    sys.exit(invented > 0 or any(delay is None or delay > LATEST_MS for delay in delays))


if __name__ == "__main__":
    main()
