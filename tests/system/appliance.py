"""Takes the image from a box of parts to an upgraded wall, in qemu.

Usage: appliance.py IMAGE SCREENSHOTS [STORY…]
The stories are wall, first-release and own-disk. With none named, all are run.
"""

import sys
import tempfile
from pathlib import Path

import caretaker
import disk
import first_release
import first_start
import therapist
import upgrades
from machine import Computer, Machine, tool

# If systemd obeyed this variable of the firmware's, Playwall would not start.
FIRMWARE_VARIABLE = "SystemdOptions-8cf2644b-4b0b-428f-9387-6d876050dc67"
MEDDLING = "systemd.mask=playwall.service"


def install(computer: Computer, stick: Path) -> str:
    """Gives the recovery key."""
    with computer.switched_on(stick, screen=caretaker.TELEVISION) as machine:
        caretaker.agree_to_erase(machine)
        key = caretaker.write_down_key(machine)
        caretaker.switch_off(machine, "Installed")
    assert b"Playwall" in computer.variables.read_bytes().replace(b"\0", b""), (
        "the firmware lists no Playwall"
    )
    return key


def meddle_with_firmware(machine: Machine) -> None:
    value = r"\7\0\0\0" + "".join(f"{letter}\\0" for letter in MEDDLING) + r"\0\0"
    machine.run("mkdir /run/variables; mount -t efivarfs efivarfs /run/variables")
    variable = f"/run/variables/{FIRMWARE_VARIABLE}"
    assert "WRITTEN" in machine.run(f"printf '{value}' > {variable} && echo WRITTEN")


def use(computer: Computer) -> None:
    work = computer.folder
    fat = therapist.game_stick(work)
    with computer.switched_on() as machine:
        upgrades.starts_unattended(machine)
        meddle_with_firmware(machine)
        first_start.go_through_guide(machine, work)
        saved = therapist.first_day(machine, fat)
    with computer.switched_on() as machine:
        upgrades.starts_unattended(machine)
        therapist.second_day(machine, fat)
        therapist.check_export(fat, work, saved)
        therapist.other_sticks(machine, work)
        therapist.hang_and_shut_down(machine)


def holds_no_records(computer: Computer, image: Path) -> None:
    """The system has a few such words of its own, and the disk must have no more."""
    for text in [b"Robin", b'"outcome"', b"argon2id$"]:
        assert disk.count(computer.disk, text) == disk.count(image, text), text


def wall(image: Path, work: Path, screens: Path) -> None:
    computer = Computer(work / "wall", screens)
    key = install(computer, upgrades.write_stick(image, work / "stick.img"))
    use(computer)
    holds_no_records(computer, image)
    stick = upgrades.later_release(image, work / "later.img")
    upgrades.upgrade(computer, stick, key)
    upgrades.cut_while_table_is_written(computer)
    upgrades.other_systems_get_no_key(computer, image)
    upgrades.take_pin_away(computer, stick, key)
    upgrades.recovery_key_opens(computer, key)


def first_release_wall(image: Path, work: Path, screens: Path) -> None:
    computer = Computer(work / "first-release", screens, has_tpm=False)
    key = first_release.upgrade(computer, upgrades.write_stick(image, work / "carrier.img"))
    first_release.forget_passphrase(computer, key)
    first_release.late_4k_screen(computer)


def own_disk(image: Path, work: Path, screens: Path) -> None:
    """The image is written straight to the computer's disk, as the first release's was."""
    computer = Computer(work / "own-disk", screens)
    tool("dd", f"if={image}", f"of={computer.disk}", "bs=4M", "conv=notrunc", "status=none")
    with computer.switched_on(screen=caretaker.TELEVISION) as machine:
        caretaker.agree_to_erase(machine)
        key = caretaker.write_down_key(machine)
        caretaker.switch_off(machine, "Installed")
    assert disk.partition_ids(computer.disk).isdisjoint(disk.partition_ids(image))

    # The TPM then dies, and a passphrase takes its place.
    tpm, computer.tpm = computer.tpm, None
    with computer.switched_on(screen=caretaker.TELEVISION) as machine:
        assert "missing or switched off" in caretaker.give_key(machine, key)
        caretaker.choose_passphrase(machine)
        machine.wait_for("protection: passphrase")
    computer.tpm = tpm
    with computer.switched_on() as machine:
        upgrades.starts_unattended(machine)


STORIES = {"wall": wall, "first-release": first_release_wall, "own-disk": own_disk}


def main() -> None:
    image, screens = (Path(name).resolve() for name in sys.argv[1:3])
    screens.mkdir(exist_ok=True)
    (screens / "journal.txt").unlink(missing_ok=True)
    for name in sys.argv[3:] or STORIES:
        with tempfile.TemporaryDirectory(dir=image.parent) as folder:
            STORIES[name](image, Path(folder), screens)
        print(f"The story {name} passed. Its screens and the journal are in {screens}", flush=True)


if __name__ == "__main__":
    main()
