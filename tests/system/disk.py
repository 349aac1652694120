"""Reading a disk from outside, as whoever took it out of the machine would."""

import errno
import json
import os
import struct
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from machine import tool

SECTOR = 512
MEBIBYTE = 1 << 20
LUKS_HEADER = 16 * MEBIBYTE
BOOT_IMAGE = "::EFI/BOOT/BOOTX64.EFI"
# These are flags in qemu's log of writes.
FLUSH, DISCARD = 1, 4


def partitions(disk: Path) -> dict[str, range]:
    """The bytes of each partition, by its name."""
    table = json.loads(tool("/usr/sbin/sfdisk", "--json", disk))["partitiontable"]["partitions"]
    return {it["name"]: range(it["start"] * SECTOR, (it["start"] + it["size"]) * SECTOR) for it in table}


def partition_ids(disk: Path) -> set[str]:
    table = json.loads(tool("/usr/sbin/sfdisk", "--json", disk))["partitiontable"]["partitions"]
    return {it["uuid"] for it in table}


def boot_partition(disk: Path) -> str:
    """The partition with the boot image, as mtools names it."""
    return f"{disk}@@{partitions(disk)['playwall-boot'].start}"


def count(disk: Path, text: bytes) -> int:
    """How often `text` stands anywhere on the disk."""
    found = 0
    with disk.open("rb", buffering=0) as file:
        for start, end in written_parts(file.fileno()):
            for at in range(start, end, 64 * MEBIBYTE):
                length = min(64 * MEBIBYTE, end - at) + len(text) - 1
                found += os.pread(file.fileno(), length, at).count(text)
    return found


def written_parts(file: int) -> Iterator[tuple[int, int]]:
    end = 0
    while True:
        try:
            start = os.lseek(file, end, os.SEEK_DATA)
        except OSError as error:
            assert error.errno == errno.ENXIO
            return
        end = os.lseek(file, start, os.SEEK_HOLE)
        yield start, end


def logged_writes(log: Path) -> Iterator[range | None]:
    """The bytes of each write in qemu's log, in order. `None` stands for a flush."""
    with log.open("rb") as file:
        _, _, entries = struct.unpack_from("<3Q", file.read(SECTOR))
        for _ in range(entries):
            sector, sectors, flags = struct.unpack_from("<3Q", file.read(SECTOR))
            if sectors:
                yield range(sector * SECTOR, (sector + sectors) * SECTOR)
            if flags & FLUSH:
                yield None
            if not flags & DISCARD:
                file.seek(sectors * SECTOR, os.SEEK_CUR)


def steps_of_upgrade(disk: Path, log: Path) -> list[str]:
    """What the upgrade wrote to, in order. Each step reached the disk before the next one began."""
    after = partitions(disk)
    records = after["playwall-records"]
    places = {
        "first table": range(MEBIBYTE),
        "new system": range(after["playwall-boot"].start, after["playwall-system"].stop),
        "keys": records[:LUKS_HEADER],
        "second table": range(records.stop, disk.stat().st_size),
    }
    steps: list[str] = []
    unflushed: set[str] = set()
    for write in logged_writes(log):
        if write is None:
            unflushed.clear()
            continue
        names = [name for name, place in places.items() if write[0] in place and write[-1] in place]
        assert names, f"the upgrade wrote to {write}, which is in the old system or among the records"
        unflushed.add(names[0])
        assert len(unflushed) == 1, f"a power cut could tear {unflushed} together"
        steps.append(names[0])
    return [name for name, _ in groupby(steps)]
