"""What a therapist does with an installed wall: sticks, play, an export, a hang and a shutdown."""

import csv
import re
import shutil
import subprocess
from pathlib import Path

from machine import Machine, tool

GAME = """var tries = 0;
when (SessionIsActive && (!ChildPresent || tries == 40)) { EndSession(); NextState = "Wait"; }
State "Wait" { when (ChildPresent) { StartSession(); NextState = "Ask"; } }
State "Ask" {
    DemonstrateStaticPose("arms-up");
    when (Time == WaitTime) { EndTrial(); }
    when (TrialOutcome != null) { NextState = "Rest"; }
}
State "Rest" { when (Time == 4) { tries += 1; NextState = "Ask"; } }"""
# Max's shirt, and the menu's paper.
BLUE = (36, 116, 232)
CREAM = (255, 251, 240)
PIN = "2 4 6 8 ret"
# A Mac's Disk Utility lays a stick out in this way, with an empty EFI partition first.
MAC_TABLE = """label: gpt
first-lba: 34
start=40, size=200MiB, type=uefi
start=411648, size=64MiB, type=EBD0A0A2-B9E5-4433-87C0-68B6B72699C7
"""


def new_stick(path: Path, *formatter: str) -> Path:
    tool("truncate", "-s", "64M", path)
    tool(f"/usr/sbin/{formatter[0]}", *formatter[1:], path)
    return path


def game_stick(work: Path) -> Path:
    """The machine has no child in front of it, so the stick also brings settings with a drawn one."""
    stick = new_stick(work / "fat.img", "mkfs.vfat", "-F", "32")
    for name, text in {"Reach.acta": GAME, "device.ron": '(source: "puppet:able")'}.items():
        (work / name).write_text(text)
        tool("mcopy", "-i", stick, work / name, "::")
    return stick


def mac_stick(work: Path) -> Path:
    stick = work / "mac.img"
    tool("truncate", "-s", "270M", stick)
    subprocess.run(["/usr/sbin/sfdisk", "-q", stick], input=MAC_TABLE, text=True, check=True)
    tool("/usr/sbin/mkfs.vfat", "-F", "32", "-s", "1", "-n", "EFI", "--offset", "40", stick, "204800")
    files = new_stick(work / "exfat.img", "mkfs.exfat")
    tool("dd", f"if={files}", f"of={stick}", "bs=1M", "seek=201", "conv=notrunc", "status=none")
    return stick


def screenshot(machine: Machine, name: str, colour: tuple[int, int, int], share: float) -> None:
    machine.wait_for_colour(colour, share)
    machine.screenshot(name)


def first_day(machine: Machine, fat: Path) -> int:
    """Gives the number of trials that were saved before the power failed."""
    screenshot(machine, "max", BLUE, 0.003)
    machine.plug(fat)
    machine.wait_for("screen: Games on the stick")
    screenshot(machine, "stick", CREAM, 0.5)
    assert "noexec" in machine.run("ls /media/playwall/*/ > /dev/null; grep vfat /proc/mounts")
    machine.press(f"ret {PIN}", until="installed reach")
    machine.press("t ret s s ret t ret", until="screen: Done")
    machine.pull()
    machine.press("ret esc g ret r ret p ret")
    machine.wait_for("trial 3 saved: arms-up, try 1, matched")
    return 3


def second_day(machine: Machine, fat: Path) -> None:
    machine.wait_for("trial 1 saved: arms-up")
    screenshot(machine, "play", BLUE, 0.003)
    machine.wake_keyboard()
    machine.press("f1", until="screen: PIN")
    machine.press(f"{PIN} s ret", until="screen: Sessions")
    screenshot(machine, "sessions", CREAM, 0.5)
    machine.plug(fat)
    machine.wait_for("automount")
    password = " ".join("password") + " ret"
    machine.press(f"esc s ret ret ret {password} {password}", until="screen: Done")
    machine.pull()
    machine.press("ret esc esc f10", until="screen: play")


def other_sticks(machine: Machine, work: Path) -> None:
    sticks = {"exfat": mac_stick(work), "fuseblk": new_stick(work / "ntfs.img", "mkfs.ntfs", "-FQq")}
    for kind, stick in sticks.items():
        machine.press("f1", until="screen: PIN")
        machine.press(PIN, until="screen: Playwall")
        machine.plug(stick)
        machine.wait_for("automount")
        mounts = machine.run(
            "for it in /media/playwall/*; do echo 'State' > $it/é.acta; done; cat /proc/mounts"
        )
        assert re.search(f"/media/playwall/\\S+ {kind} \\S*noexec", mounts), mounts
        assert "vfat" not in mounts, "the Mac's EFI partition was taken for a stick"
        machine.press("s s ret i ret", until="a stick has 1 game")
        assert "é.acta - problems.html" in machine.run("ls --literal --show-control-chars /media/playwall/*")
        machine.pull()
        machine.press("esc esc esc", until="screen: play")


def hang_and_shut_down(machine: Machine) -> None:
    assert "NRestarts=0" in machine.run("systemctl show -p NRestarts playwall")
    machine.run("systemctl service-watchdogs yes; systemctl kill --signal STOP playwall")
    machine.wait_for("Watchdog timeout")
    machine.run("systemctl service-watchdogs no")
    machine.wait_for("trial 1 saved")
    screenshot(machine, "restarted", BLUE, 0.003)
    machine.wake_keyboard()
    machine.press("f1", until="screen: PIN")
    machine.press(f"{PIN} up up ret down ret", until="reboot: Power down")


def check_export(fat: Path, work: Path, saved: int) -> None:
    tool("/usr/sbin/fsck.vfat", "-n", fat)
    tool("mcopy", "-i", fat, "::playwall-export-*.zip", work / "export.zip")
    tool(shutil.which("7zz") or "7z", "x", "-ppassword", f"-o{work}/export", work / "export.zip")
    with (work / "export/sessions.csv").open(encoding="utf-8-sig") as file:
        [cut] = [row for row in csv.DictReader(file) if row["ending"] == "cut short"]
    assert (cut["game"], int(cut["trials"])) == ("reach", saved), cut
