"""The first start of an installed wall: the guide by keys, with devices that come late."""

import re
import subprocess
import time
from array import array
from datetime import UTC, datetime
from pathlib import Path

from machine import PATIENCE_S, Machine, tool
from therapist import CREAM, PIN, new_stick

BACKUP = Path(__file__).parents[1] / "formats/1/backup.zip"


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
    machine.ask("device_add", driver="usb-audio", audiodev="sound")
    machine.wait_for("loudspeaker: USB")
    cards = re.findall(r"\d \[(\S+)", machine.run("cat /proc/asound/cards"))
    assert cards[:2] == ["Loopback", "Dummy"] and len(cards) == 3, cards


def hear_max(machine: Machine) -> None:
    machine.press("ret", until="screen: Can you hear Max")
    deadline = time.monotonic() + PATIENCE_S
    while seconds_of_voice(machine.sound) < 0.2:
        assert time.monotonic() < deadline, "Max was not heard on the USB loudspeaker"
        machine.run("sleep 5")
    assert set(machine.run("cat /proc/asound/card[01]/pcm*p/sub*/status").split()) == {"closed"}


def seconds_of_voice(recording: Path) -> float:
    """A chime comes before each of Max's lines. Only his voice has anything below 300 Hz."""
    low_notes = ",".join(["lowpass=f=300"] * 4)
    # qemu has not finished the file's header yet, so the samples are read bare.
    command = f"ffmpeg -v error -f s16le -ar 44100 -ac 2 -i {recording} -af {low_notes} -ac 1 -f s16le -"
    samples = array("h", subprocess.run(command.split(), check=True, stdout=subprocess.PIPE).stdout)
    return sum(abs(sample) > 300 for sample in samples) / 44100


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
    machine.press("ret")
    assert "Robin" in machine.run("cat /var/lib/playwall/children/c07.json; echo")


def go_through_guide(machine: Machine, work: Path) -> None:
    choose_region(machine)
    set_clock_and_pin(machine)
    add_sound_cards(machine)
    hear_max(machine)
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
