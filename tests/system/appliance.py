"""Boots the image and uses it as a therapist would: a stick, a power cut, an export, a hang and a shutdown.

Usage: appliance.py IMAGE SCREENSHOTS
"""

import csv
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from machine import PATIENCE_S, Machine

ENTRY = "::loader/entries/playwall.conf"
WATCHED = "console=ttyS0 systemd.journald.forward_to_console=1 systemd.debug_shell=ttyS1"
TALKATIVE = "systemd.setenv=PLAYWALL_LOG=playwall=debug"
# Under emulation the first picture takes longer than the watchdog allows, so it is switched on afterwards.
PATIENT = "systemd.service_watchdogs=no"
GAME = """var tries = 0;
when (SessionIsActive && (!ChildPresent || tries == 40)) { EndSession(); NextState = "Wait"; }
State "Wait" { when (ChildPresent) { StartSession(); NextState = "Ask"; } }
State "Ask" {
    DemonstrateStaticPose("arms-up");
    when (Time == WaitTime) { EndTrial(); }
    when (TrialOutcome != null) { NextState = "Rest"; }
}
State "Rest" { when (Time == 4) { tries += 1; NextState = "Ask"; } }"""
# Max's shirt.
BLUE = (36, 116, 232)
PIN = "2 4 6 8 ret"


def tool(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def watched_copy(image: Path, work: Path) -> Path:
    """The image on a larger disk, with nothing changed but what its kernel is told."""
    disk = work / "disk.img"
    tool("cp", "--sparse=always", image, disk)
    tool("truncate", "-s", "+2G", disk)
    entry = tool("mtype", "-i", f"{disk}@@1M", ENTRY).replace(" quiet", "").rstrip()
    (work / "entry").write_text(f"{entry} {WATCHED} {TALKATIVE} {PATIENT}\n")
    tool("mcopy", "-o", "-i", f"{disk}@@1M", work / "entry", ENTRY)
    return disk


def stick(path: Path, *formatter: str) -> Path:
    tool("truncate", "-s", "64M", path)
    tool(f"/usr/sbin/{formatter[0]}", *formatter[1:], path)
    return path


def screenshot(machine: Machine, path: Path, colour: tuple[int, int, int], share: float) -> None:
    """Waits until `share` of the screen is near `colour`."""
    deadline = time.monotonic() + PATIENCE_S
    while True:
        pixels = machine.pixels(path.with_suffix(".ppm"))
        some = [pixels[at : at + 3] for at in range(0, len(pixels), 33)]
        if sum(all(abs(a - b) < 30 for a, b in zip(it, colour, strict=True)) for it in some) > share * len(
            some
        ):
            break
        assert time.monotonic() < deadline, f"{path.name} never appeared"
        machine.run("sleep 1")
    tool("ffmpeg", "-v", "error", "-y", "-i", path.with_suffix(".ppm"), path)


def first_day(machine: Machine, fat: Path, screens: Path) -> int:
    """Gives the number of trials that were saved before the power failed."""
    machine.wait_for("warning: .*camera")
    screenshot(machine, screens / "max.png", BLUE, 0.003)
    assert int(machine.run("df -m --output=avail /var/lib/playwall | tail -1")) > 2000, (
        "the disk has not grown"
    )
    machine.wake_keyboard()
    machine.plug(fat)
    machine.wait_for("screen: Games on the stick")
    screenshot(machine, screens / "stick.png", (255, 251, 240), 0.5)
    assert "noexec" in machine.run("ls /media/playwall/*/ > /dev/null; grep vfat /proc/mounts")
    machine.press(f"ret {PIN} {PIN} ret", until="installed reach")
    # The qemu has no camera, so the stick brings settings with a simulated child.
    machine.press("t ret s s ret t ret", until="screen: Done")
    machine.pull()
    machine.press("ret esc g ret r ret p ret")
    machine.wait_for("trial 3 saved: arms-up, try 1, matched")
    return 3


def second_day(machine: Machine, fat: Path, screens: Path) -> None:
    machine.wait_for("trial 1 saved: arms-up")
    screenshot(machine, screens / "play.png", BLUE, 0.003)
    machine.wake_keyboard()
    machine.press("f1", until="screen: PIN")
    machine.press(f"{PIN} s ret", until="screen: Sessions")
    screenshot(machine, screens / "sessions.png", (255, 251, 240), 0.5)
    machine.plug(fat)
    machine.wait_for("automount")
    password = " ".join("password") + " ret"
    machine.press(f"esc s ret ret ret {password} {password}", until="screen: Done")
    machine.pull()
    machine.press("ret esc esc f10", until="screen: play")


def other_sticks(machine: Machine, work: Path) -> None:
    for kind, formatter in {"exfat": ["mkfs.exfat"], "fuseblk": ["mkfs.ntfs", "-FQq"]}.items():
        machine.press("f1", until="screen: PIN")
        machine.press(PIN, until="screen: Playwall")
        machine.plug(stick(work / f"{kind}.img", *formatter))
        machine.wait_for("automount")
        mounts = machine.run(
            "for it in /media/playwall/*; do echo 'State' > $it/é.acta; done; cat /proc/mounts"
        )
        assert re.search(f"/media/playwall/\\S+ {kind} \\S*noexec", mounts), mounts
        machine.press("s s ret i ret", until="a stick has 1 game")
        assert "é.acta - problems.html" in machine.run("ls --literal --show-control-chars /media/playwall/*")
        machine.pull()
        machine.press("esc esc esc", until="screen: play")


def hang_and_shut_down(machine: Machine, screens: Path) -> None:
    assert "NRestarts=0" in machine.run("systemctl show -p NRestarts playwall")
    machine.run("systemctl service-watchdogs yes; systemctl kill --signal STOP playwall")
    machine.wait_for("Watchdog timeout")
    machine.run("systemctl service-watchdogs no")
    machine.wait_for("trial 1 saved")
    screenshot(machine, screens / "restarted.png", BLUE, 0.003)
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


def main() -> None:
    image, screens = (Path(name).resolve() for name in sys.argv[1:])
    screens.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=image.parent) as folder:
        work = Path(folder)
        disk = watched_copy(image, work)
        fat = stick(work / "fat.img", "mkfs.vfat", "-F", "32")
        for name, text in {"Reach.acta": GAME, "device.ron": '(source: "puppet:able")'}.items():
            (work / name).write_text(text)
            tool("mcopy", "-i", fat, work / name, "::")
        machine = Machine(disk)
        try:
            saved = first_day(machine, fat, screens)
            machine.cut_power()
            machine = Machine(disk)
            second_day(machine, fat, screens)
            check_export(fat, work, saved)
            other_sticks(machine, work)
            hang_and_shut_down(machine, screens)
        except BaseException:
            if machine.process.poll() is None:
                machine.pixels(screens / "failure.ppm")
            raise
        finally:
            machine.cut_power()
    print(f"The appliance passed. Its screens are in {screens}")


if __name__ == "__main__":
    main()
