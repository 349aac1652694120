"""What a caretaker does on the installer's text screens."""

import re
import time

from machine import PATIENCE_S, Machine

# A console of this size has the installer's large letters.
TELEVISION = (1280, 720)
PASSPHRASE = "purple walrus tea tray"


def screen(machine: Machine, title: str, shot: str | None = None) -> str:
    """Waits for the next screen with this title to be drawn, and gives its text."""
    machine.wait_for(f"screen: {re.escape(title)}")
    deadline = time.monotonic() + PATIENCE_S
    while title not in (text := machine.run("sleep 1; tr -c ' -~' ' ' < /dev/vcs1 | tr -s ' '; echo")):
        assert time.monotonic() < deadline, f"{title} was never drawn"
    if shot:
        machine.screenshot(shot)
    return text


def agree_to_erase(machine: Machine) -> None:
    """Each question's cursor starts on No, so Enter alone erases nothing."""
    assert "QEMU NVMe Ctrl, 17 GB (nvme0n1)" in screen(machine, "Welcome", "installer-welcome")
    for keys in ["ret", "down ret"]:
        machine.press("ret")
        assert "QEMU NVMe Ctrl, 17 GB" in screen(machine, "Erase this disk?", "installer-erase")
        machine.press("down ret")
        screen(machine, "Are you sure?")
        machine.press(keys)
        if keys == "ret":
            screen(machine, "Welcome")


def write_down_key(machine: Machine) -> str:
    [key] = re.findall(r"(?:\d{5}-){5}\d{5}", screen(machine, "Write this down", "installer-key"))
    machine.press("ret")
    assert key not in screen(machine, "Check the recovery key")
    machine.enter(key)
    return str(key)


def give_key(machine: Machine, key: str, shot: str | None = None) -> str:
    """Gets the last digit wrong at first. It gives the text of the screen that asked."""
    text = screen(machine, "Recovery key", shot)
    machine.enter(key[:-1].replace("-", "") + str(9 - int(key[-1])))
    assert "NOT THE KEY" in screen(machine, "Recovery key")
    # The last digit comes from the keypad.
    machine.press(f"backspace kp_{key[-1]} ret")
    return text


def choose_passphrase(machine: Machine) -> None:
    screen(machine, "No security chip", "installer-no-chip")
    machine.press("down ret")
    screen(machine, "Choose a passphrase")
    machine.enter("short")
    assert "too short" in screen(machine, "Choose a passphrase")
    machine.enter(PASSPHRASE)
    screen(machine, "The same again")
    machine.enter(PASSPHRASE)


def switch_off(machine: Machine, title: str) -> None:
    screen(machine, title, f"installer-{title.lower()}")
    machine.press("ret", until="reboot: Power down")


def wait_until_written(machine: Machine, megabytes: int) -> None:
    """Waits until the machine has written so much to its disk since it started."""
    deadline = time.monotonic() + PATIENCE_S
    while int(machine.run("cat /sys/block/nvme0n1/stat").split()[6]) < megabytes * 2048:
        assert time.monotonic() < deadline, "too little was written"
        machine.run("sleep 1")
