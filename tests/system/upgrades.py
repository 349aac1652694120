"""Upgrading an installed wall, and what its TPM does and does not unlock."""

import re
from pathlib import Path

import disk
from caretaker import TELEVISION, give_key, screen, switch_off, wait_until_written
from machine import Computer, Machine, tool

LATER_DATE = "2099-01-01"
ASKED = "screen: (Recovery key|Passphrase|That did not work)"


def write_stick(image: Path, stick: Path) -> Path:
    """The image on a stick that is larger than it, as an ordinary tool leaves it."""
    tool("cp", "--sparse=always", image, stick)
    tool("truncate", "-s", "2G", stick)
    return stick


def later_release(image: Path, stick: Path) -> Path:
    """A stick whose boot image has another date, which makes it another system to the TPM."""
    write_stick(image, stick)
    boot_image = stick.with_suffix(".efi")
    tool("mcopy", "-o", "-i", disk.boot_partition(image), disk.BOOT_IMAGE, boot_image)
    later, changes = re.subn(rb"(?<=playwall\.built=).{10}", LATER_DATE.encode(), boot_image.read_bytes())
    assert changes == 1
    boot_image.write_bytes(later)
    tool("mcopy", "-o", "-i", f"{stick}@@1M", boot_image, disk.BOOT_IMAGE)
    return stick


def starts_unattended(machine: Machine) -> None:
    machine.wait_for("protection: tpm", never=ASKED)


def records(machine: Machine) -> set[str]:
    """A hash of each child's profile and of each session's files."""
    listing = machine.run("cd /var/lib/playwall; find children sessions -type f -exec sha256sum {} +")
    return set(re.findall(r"[0-9a-f]{64}  \S+", listing))


def begin_upgrade(machine: Machine, key: str) -> None:
    assert "Upgrade Playwall on nvme0n1, and keep" in screen(machine, "Welcome", "installer-upgrade")
    machine.press("ret")
    give_key(machine, key)


def upgrade(computer: Computer, stick: Path, key: str) -> None:
    """The power fails in the first attempt. Every write of the second is checked."""
    with computer.switched_on(stick, screen=TELEVISION) as machine:
        begin_upgrade(machine, key)
        wait_until_written(machine, 200)
    with computer.switched_on() as machine:
        starts_unattended(machine)
        assert LATER_DATE not in machine.run("cat /proc/cmdline")
        machine.run("systemctl stop playwall; sync")
        before = records(machine)
        assert any("log.jsonl" in file for file in before)

    log = computer.folder / "writes"
    with computer.switched_on(stick, screen=TELEVISION, write_log=log) as machine:
        begin_upgrade(machine, key)
        switch_off(machine, "Upgraded")
    steps = disk.steps_of_upgrade(computer.disk, log)
    assert steps == ["new system", "keys", "second table", "first table", "keys"], steps
    log.unlink()

    with computer.switched_on() as machine:
        starts_unattended(machine)
        assert LATER_DATE in machine.run("cat /proc/cmdline")
        machine.wait_for("Started playwall.service")
        assert before <= records(machine)
        assert "reach" in machine.run("playwall-admin sessions")
        test = "cryptsetup open --test-passphrase --token-only /dev/nvme0n1p3 || echo REFUSED"
        assert "REFUSED" in machine.run(test), "the TPM still gives out the key after the start"


def cut_while_table_is_written(computer: Computer) -> None:
    """Tears the table's first copy, as a power cut in the upgrade's last moment would."""
    with computer.disk.open("r+b") as file:
        file.seek(2 * disk.SECTOR)
        file.write(bytes(disk.SECTOR))
    with computer.switched_on() as machine:
        starts_unattended(machine)


def other_systems_get_no_key(computer: Computer, old_image: Path) -> None:
    """Neither other options for the kernel do, nor another boot image, even the one from before the upgrade."""
    with computer.switched_on(options="systemd.log_level=notice") as machine:
        machine.wait_for("screen: Recovery key", never="protection:")

    ours, other = computer.folder / "ours.efi", computer.folder / "other.efi"
    boot = disk.boot_partition(computer.disk)
    tool("mcopy", "-o", "-i", boot, disk.BOOT_IMAGE, ours)
    tool("mcopy", "-o", "-i", disk.boot_partition(old_image), disk.BOOT_IMAGE, other)
    tool("mcopy", "-o", "-i", boot, other, disk.BOOT_IMAGE)
    with computer.switched_on() as machine:
        machine.wait_for("screen: Recovery key", never="protection:")
        assert "records" not in machine.run("ls /dev/mapper")
    tool("mcopy", "-o", "-i", boot, ours, disk.BOOT_IMAGE)


def take_pin_away(computer: Computer, stick: Path, key: str) -> None:
    with computer.switched_on(stick, screen=TELEVISION) as machine:
        screen(machine, "Welcome")
        machine.press("down ret")
        give_key(machine, key)
        switch_off(machine, "Done")


def recovery_key_opens(computer: Computer, key: str) -> None:
    """It also finds that the PIN was taken away."""
    computer.clear_tpm()
    with computer.switched_on(screen=TELEVISION) as machine:
        assert "Nothing has been lost" in give_key(machine, key, "installer-recovery")
        machine.wait_for("protection: tpm")
        assert "Robin" in machine.run("cat /var/lib/playwall/children/*; echo")
        assert "no PIN is set" in machine.run("playwall-admin pin")
        assert "the installer" in machine.run("playwall-admin audit")
    with computer.switched_on() as machine:
        starts_unattended(machine)
