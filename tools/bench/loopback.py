"""Plays through PulseAudio, with the loudspeaker fed back into the microphone by a room's echo and a delay.

loopback.py PLAYWALL DATA

Max asks "Yes or no?" 50 times with nobody there, and none of that may be an answer. Then he goes on asking,
and real children say "yes" over him, as loudly as he is heard. Each must be answered within 600 ms of the
word's end. A video stands in for the camera, so that the log's speed is that of everything at once.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import numpy
from numpy.typing import NDArray

Samples = NDArray[numpy.float32]

RATE = 16_000
BLOCK = 160
DELAY = RATE * 150 // 1000
ECHO_GAIN = 0.5
NOISE = 2e-4
ASKINGS = 50
ROUNDS = 2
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
    command = ["ffmpeg", "-nostdin", "-v", "error", "-i", str(path), "-ac", "1", "-ar", str(RATE), "-f", "f32le", "-"]
    return numpy.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, numpy.float32)


class Room:
    """Carries the loudspeaker's sound to the microphone, a block at a time."""

    def __init__(self, response: Samples, speaker: IO[bytes], microphone: IO[bytes]) -> None:
        response = response[: RATE // 2]
        self.response = response * (ECHO_GAIN / numpy.linalg.norm(response))
        self.speaker = speaker
        self.microphone = microphone
        self.coming = numpy.zeros(3 * RATE, numpy.float32)
        self.random = numpy.random.default_rng(1)

    def step(self) -> None:
        played = numpy.frombuffer(self.speaker.read(4 * BLOCK), numpy.float32)
        if played.any():
            echo = numpy.convolve(played, self.response)
            self.coming[DELAY : DELAY + len(echo)] += echo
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
        sys.exit("Max has stopped asking")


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
    while subprocess.run(["pactl", f"--server=unix:{socket}", "info"], capture_output=True).returncode:
        time.sleep(0.1)
    pulse = f'type pulse server "unix:{socket}" device'
    (folder / "alsa.conf").write_text(
        f"pcm.!default {{ type asym capture.pcm {{ {pulse} air.monitor }} playback.pcm {{ {pulse} speaker }} }}"
    )
    server = f"--server=unix:{socket}"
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


def main() -> None:
    playwall = sys.argv[1]
    data = Path(sys.argv[2]).resolve()
    words = [read_sound(path) for path in sorted((data / "speech/child_yes").iterdir())]
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        (folder / "ask.acta").write_text(SCRIPT)
        video = str(folder / "camera.avi")
        clip = str(data / "video/arms/PS7A1P1T1.avi")
        looping = ["ffmpeg", "-nostdin", "-v", "error", "-stream_loop", "-1", "-i", clip]
        subprocess.run([*looping, "-t", "240", "-c", "copy", video], check=True)
        room = start_room(stack, folder, read_sound(data / "sound/rooms/rir_mit_bedroom.wav"))
        room.wait(1)
        environment = {"ALSA_CONFIG_PATH": str(folder / "alsa.conf"), **os.environ}
        play = [playwall, "--data", str(folder / "data"), "play", str(folder / "ask.acta"), "--source", video]
        game = start(stack, play, env=environment, stdout=subprocess.DEVNULL)
        log = Log(folder / "data")
        for _ in range(ASKINGS + 1):
            log.await_question(room)
        invented = len(log.all("heard"))
        print(f"answers in {ASKINGS} askings with nobody there: {invented}")
        delays = list(answer_over_max(room, log, words * ROUNDS))
        print(f'from the end of a child\'s "yes" over Max to its answer, in ms: {delays}')
        game.terminate()
        game.wait()
        print("speed:", json.dumps(log.all("end")[0].get("speed")))
    sys.exit(invented > 0 or any(delay is None or delay > LATEST_MS for delay in delays))


if __name__ == "__main__":
    main()
