"""The first start of an installed wall: the guide by keys, with devices that come late."""

import re
import time
from array import array
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import accumulate
from pathlib import Path

from machine import PATIENCE_S, Machine, tool
from therapist import CREAM, PIN, new_stick

BACKUP = Path(__file__).parents[1] / "formats/1/backup.zip"
WAV_HEADER_BYTES = 44
CHIME_HERTZ = (392, 523)
SAMPLE_RATE = 44100
# qemu records two channels of 16 bits.
SECOND_BYTES = 4 * SAMPLE_RATE


def answer(machine: Machine, *steps: tuple[str, str]) -> None:
    """Waits for each screen by its title, and presses its keys."""
    for title, keys in steps:
        machine.wait_for(f"screen: {re.escape(title)}")
        machine.press(keys)


def choose_region(machine: Machine) -> None:
    machine.wait_for("screen: Language")
    machine.wait_for_colour(CREAM, 0.3)
    machine.screenshot("guide-language")
    machine.wake_keyboard()
    machine.press("ret")
    answer(machine, ("Keyboard", "down ret"), ("Which keyboard?", "g g ret"), ("Time zone", "down ret"))
    answer(machine, ("Which region?", "e ret"), ("Which city?", "p ret"), ("The screen will go dark", "ret"))
    machine.wait_for("Started playwall.service")
    machine.wait_for("screen: Date and time")
    machine.wait_for_colour(CREAM, 0.3)
    settings = machine.run("tr '\\0' '\\n' < /proc/$(pidof playwall)/environ").split()
    assert {"XKB_DEFAULT_LAYOUT=de", "TZ=Europe/Paris"} <= set(settings), settings


def set_clock_and_pin(machine: Machine) -> None:
    machine.wake_keyboard()
    machine.press("down ret")
    answer(machine, ("Which year?", "down ret"))
    answer(machine, *((f"Which {part}?", "ret") for part in ["month", "day", "hour", "minute"]))
    answer(machine, ("Date and time", "ret"))
    years = machine.run("date -u +%Y; cut -c1-4 /sys/class/rtc/rtc0/date").split()
    assert all(int(year) > datetime.now(UTC).year for year in years), years
    # The PIN is typed on the keypad first, and then on the top row.
    answer(machine, ("Choose a PIN", "kp_2 kp_4 kp_6 kp_8 kp_enter"), ("The same again", PIN))
    machine.wait_for("screen: Write this down")


def add_sound_cards(machine: Machine) -> None:
    """The first two cards lead nowhere, and ALSA's own default is the first."""
    machine.run("modprobe snd-aloop; modprobe snd-dummy")
    machine.ask("device_add", driver="usb-audio", id="loudspeaker", audiodev="sound")
    machine.wait_for("loudspeaker: USB")
    cards = re.findall(r"\d \[(\S+)", machine.run("cat /proc/asound/cards"))
    assert cards[:2] == ["Loopback", "Dummy"] and len(cards) == 3, cards


def hear_max(machine: Machine) -> None:
    machine.wait_for("loudspeaker: USB")
    # Emulated drawing takes all of both processors, and the voice would wait behind it for ever.
    threads = "$(grep -lx sound-voice /proc/$(pidof playwall)/task/*/comm | cut -d/ -f5 | tail -1)"
    machine.run(f"sleep 5; renice -n -10 -p {threads}")
    deadline = time.monotonic() + 2 * PATIENCE_S
    while not has_voice(machine.sound):
        assert time.monotonic() < deadline, "Max was not heard on the USB loudspeaker"
        machine.run("sleep 10")
    assert set(machine.run("cat /proc/asound/card[01]/pcm*p/sub*/status").split()) == {"closed"}
    # It would slow down all that follows.
    machine.ask("device_del", id="loudspeaker")


def has_voice(recording: Path) -> bool:
    """A chime comes before each of Max's lines, and does not count."""
    # qemu has not finished the file's header yet, so the samples are read bare.
    heard = recording.read_bytes()[WAV_HEADER_BYTES:]
    for start in range(0, len(heard) - SECOND_BYTES, SECOND_BYTES):
        second = heard[start : start + SECOND_BYTES]
        if second.count(0) < len(second) and seconds_beside_chime(array("h", second)[::2]) > 0.1:
            return True
    return False


def seconds_beside_chime(samples: Sequence[float]) -> float:
    """Averaging over one period of a note takes that note out, with its overtones."""
    for hertz in CHIME_HERTZ:
        width = round(SAMPLE_RATE / hertz)
        sums = list(accumulate(samples))
        samples = [(after - before) / width for before, after in zip(sums, sums[width:], strict=False)]
    return sum(abs(sample) > 100 for sample in samples) / SAMPLE_RATE


def add_camera(machine: Machine) -> None:
    machine.wait_for("screen: Camera")
    assert "video" not in machine.run("ls /dev")
    machine.run("modprobe vivid node_types=1 num_inputs=1 input_types=0")
    # vivid's picture is a row of coloured bars, and one of them is magenta.
    machine.wait_for_colour((191, 0, 191), 0.002)
    machine.screenshot("guide-camera")


def restore_backup(machine: Machine, work: Path) -> None:
    stick = new_stick(work / "backup.img", "mkfs.vfat", "-F", "32")
    tool("mcopy", "-i", stick, BACKUP, "::")
    machine.plug(stick)
    machine.wait_for("automount")
    machine.press("down ret")
    answer(machine, ("Restore which backup?", "ret"))
    machine.wait_for("screen: The backup's password")
    machine.enter("sample password", until="screen: Done")
    machine.pull()
    machine.press("ret", until="screen: The wall is ready")
    assert "Robin" in machine.run("cat /var/lib/playwall/children/c07.json; echo")


def go_through_guide(machine: Machine, work: Path) -> None:
    choose_region(machine)
    set_clock_and_pin(machine)
    add_sound_cards(machine)
    machine.press("ret", until="screen: Can you hear Max")
    hear_max(machine)
    finish_guide(machine, work)


def finish_guide(machine: Machine, work: Path) -> None:
    machine.press("ret")
    answer(machine, ("Microphone", "ret"))
    add_camera(machine)
    machine.press("ret")
    answer(machine, ("Play zone", "ret"), ("Clicker", "ret"), ("Press forward", "pgdn pgdn"))
    answer(machine, ("Press back", "pgup pgup"), ("Press a third button", "dot dot"), ("Clicker", "ret"))
    machine.wait_for("screen: The wall is ready")
    # Tracking a picture under emulation would slow down all that follows.
    machine.run("echo vivid.0 > /sys/bus/platform/drivers/vivid/unbind")
    restore_backup(machine, work)
    machine.press("ret", until="screen: play")
