"""A wall with the first release's image and no TPM, whose upgrade is cut short by a power cut."""

import hashlib
import shutil
import subprocess
from pathlib import Path

import disk
from caretaker import (
    PASSPHRASE,
    TELEVISION,
    choose_passphrase,
    give_key,
    screen,
    switch_off,
    wait_until_written,
    write_down_key,
)
from machine import Computer, Machine, tool
from upgrades import records

DATA = Path(__file__).parents[1] / "formats/1/data"
NAME = b'"Robin"'
TABLE = """label: gpt
start=1MiB, size=256MiB, type=uefi
type=4F68BCE3-E8CD-4DB1-96E7-FBCAF984B709
"""
NEW_PASSPHRASE = "seven green marbles"


def lay_out(computer: Computer) -> None:
    """Gives the disk the first release's partitions, with its data folder and settings but no system."""
    root = computer.folder / "root"
    shutil.copytree(DATA, root / "var/lib/playwall")
    (root / "etc/default").mkdir(parents=True)
    (root / "etc/default/playwall").write_text("XKB_DEFAULT_LAYOUT=gb\n")
    (root / "etc/localtime").symlink_to("/usr/share/zoneinfo/Europe/London")
    subprocess.run(["/usr/sbin/sfdisk", "-q", computer.disk], input=TABLE, text=True, check=True)
    tool(
        "/usr/sbin/mkfs.vfat",
        "-F",
        "32",
        "-s",
        "1",
        "-n",
        "PLAYWALLEFI",
        "--offset",
        "2048",
        computer.disk,
        "262144",
    )
    where = f"offset={257 * disk.MEBIBYTE},nodiscard"
    tool(
        "/usr/sbin/mke2fs",
        "-qF",
        "-t",
        "ext4",
        "-L",
        "playwall",
        "-E",
        where,
        "-d",
        root,
        computer.disk,
        "15G",
    )


def begin_upgrade(machine: Machine) -> str:
    assert "Upgrade Playwall on nvme0n1" in screen(machine, "Welcome")
    machine.press("ret")
    screen(machine, "Upgrade and encrypt?")
    machine.press("down ret")
    choose_passphrase(machine)
    return write_down_key(machine)


def refuses_damaged_stick(computer: Computer, stick: Path) -> None:
    """The stick has one wrong byte, in a place that starting from it never reads."""
    damaged = stick.with_name("damaged.img")
    tool("cp", "--sparse=always", stick, damaged)
    with damaged.open("r+b") as file:
        file.seek(disk.partitions(damaged)["playwall-system"][-1])
        file.write(b"!")
    with computer.switched_on(damaged, screen=TELEVISION) as machine:
        begin_upgrade(machine)
        assert "is damaged" in screen(machine, "That did not work")
        assert machine.run("cat /sys/block/nvme0n1/stat").split()[6] == "0", "the disk was written to"


def upgrade(computer: Computer, stick: Path) -> str:
    """Gives the recovery key."""
    lay_out(computer)
    assert disk.count(computer.disk, NAME) > 0
    refuses_damaged_stick(computer, stick)
    with computer.switched_on(stick, screen=TELEVISION) as machine:
        key = begin_upgrade(machine)
        wait_until_written(machine, 100)
    assert "playwall-carried" in disk.partitions(stick)
    assert disk.count(stick, NAME) == 0

    with computer.switched_on(stick, screen=TELEVISION) as machine:
        assert "cut short" in give_key(machine, key)
        choose_passphrase(machine)
        switch_off(machine, "Upgraded")
    assert "playwall-carried" not in disk.partitions(stick)
    assert disk.count(computer.disk, NAME) == 0
    return key


def forget_passphrase(computer: Computer, key: str) -> None:
    with computer.switched_on(screen=TELEVISION) as machine:
        screen(machine, "Passphrase", "installer-passphrase")
        machine.enter(PASSPHRASE)
        machine.wait_for("protection: passphrase", never="screen: Passphrase")
        check_records(machine)
    with computer.switched_on(screen=TELEVISION) as machine:
        screen(machine, "Passphrase")
        machine.press("esc")
        give_key(machine, key)
        for title in ["Choose a passphrase", "The same again"]:
            screen(machine, title)
            machine.enter(NEW_PASSPHRASE)
        machine.wait_for("protection: passphrase")


def check_records(machine: Machine) -> None:
    files = [path for folder in ["children", "sessions"] for path in (DATA / folder).rglob("*")]
    expected = {
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(DATA)}"
        for path in files
        if path.is_file()
    }
    assert records(machine) == expected
    region = machine.run("cat /var/lib/playwall/keyboard /var/lib/playwall/timezone")
    assert region.split() == ["gb", "Europe/London"]


def late_4k_screen(computer: Computer) -> None:
    """The graphics driver is loaded only after the service has started, and its screen prefers 4K."""
    with computer.switched_on(options="modprobe.blacklist=virtio_gpu", screen=(3840, 2160)) as machine:
        screen(machine, "Passphrase")
        machine.enter(PASSPHRASE)
        assert "NOT THE PASSPHRASE" in screen(machine, "Passphrase")
        machine.enter(NEW_PASSPHRASE, until="Starting playwall.service")
        assert "card" not in machine.run("sleep 5; ls /sys/class/drm")
        machine.run("modprobe virtio_gpu")
        machine.wait_for("warning: .*camera")
        assert "3840x2160" in machine.run("head -1 /sys/class/drm/card*-*/modes")
        width, _ = machine.picture()
        assert width == 1920
