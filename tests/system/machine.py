"""A machine in qemu, with a keyboard, USB sockets, its journal on one serial line and a shell on another."""

import json
import re
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Queue
from threading import Thread

PATIENCE_S = 600
FIRMWARE = "/usr/share/OVMF/OVMF_CODE_4M.fd"
VARIABLES = "/usr/share/OVMF/OVMF_VARS_4M.fd"
# The firmware adds these to the kernel's options, so the image itself is tested unchanged.
WATCHED = (
    "console=ttyS0 systemd.journald.forward_to_console=1 systemd.debug_shell=ttyS1"
    " systemd.setenv=PLAYWALL_LOG=playwall=debug,hearing=debug,audio=debug,sound=debug"
    # Under emulation the first picture takes longer than the watchdog allows, so it is switched on afterwards.
    " systemd.service_watchdogs=no"
    # These only make the emulation quicker.
    " mitigations=off cryptomgr.notests"
)
KEY_NAMES = {" ": "spc", "-": "minus"}


def tool(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Computer:
    """What lasts while the power is off: the disk, the firmware's settings and the TPM."""

    def __init__(self, folder: Path, screens: Path, has_tpm: bool = True) -> None:
        folder.mkdir()
        self.folder = folder
        self.screens = screens
        self.disk = folder / "disk.img"
        self.variables = folder / "variables.fd"
        self.tpm = folder / "tpm" if has_tpm else None
        tool("truncate", "-s", "16G", self.disk)
        shutil.copy(VARIABLES, self.variables)
        self.clear_tpm()

    def clear_tpm(self) -> None:
        if self.tpm:
            shutil.rmtree(self.tpm, ignore_errors=True)
            self.tpm.mkdir()

    @contextmanager
    def switched_on(
        self,
        stick: Path | None = None,
        options: str = "",
        screen: tuple[int, int] = (800, 448),
        write_log: Path | None = None,
    ) -> Iterator["Machine"]:
        """Starts from `stick` if there is one. The power is cut at the end of the block."""
        machine = Machine(self, stick, options, screen, write_log)
        try:
            yield machine
        except BaseException:
            if machine.process.poll() is None:
                machine.screenshot("failure")
            raise
        finally:
            machine.cut_power()


class Machine:
    """A computer that is switched on."""

    def __init__(
        self,
        computer: Computer,
        stick: Path | None,
        options: str,
        screen: tuple[int, int],
        write_log: Path | None,
    ) -> None:
        self.computer = computer
        self.sound = computer.folder / "sound.wav"
        pairs = [socket.socketpair() for _ in range(3)]
        passed = [theirs.fileno() for _, theirs in pairs]
        arguments = [f"-chardev socket,id=c{at},fd={number}" for at, number in enumerate(passed)]
        arguments += [
            "-serial chardev:c0 -serial chardev:c1 -mon chardev=c2,mode=control",
            f"-machine q35 -cpu Nehalem -m 3072 -device virtio-vga,xres={screen[0]},yres={screen[1]}",
            f"-device qemu-xhci,p2=8,p3=8 -audiodev wav,id=sound,path={self.sound}",
            f"-drive if=pflash,format=raw,readonly=on,file={FIRMWARE}",
            f"-drive if=pflash,format=raw,file={computer.variables}",
            *disk_arguments(computer.disk, write_log),
        ]
        if stick:
            arguments.append(f"-drive if=none,id=installer,format=raw,file={stick}")
            # The firmware tries an empty disk before the stick. Past any other disk, a person would use its boot menu.
            place = 2 if computer.disk.stat().st_blocks == 0 else 0
            arguments.append(f"-device usb-storage,drive=installer,removable=on,bootindex={place}")
        self.tpm = None
        if computer.tpm:
            ours, theirs = socket.socketpair()
            swtpm = f"swtpm socket --tpm2 --terminate --tpmstate dir={computer.tpm}"
            control = f"type=unixio,clientfd={theirs.fileno()}"
            self.tpm = subprocess.Popen([*swtpm.split(), "--ctrl", control], pass_fds=[theirs.fileno()])
            theirs.close()
            passed.append(ours.fileno())
            arguments.append(f"-chardev socket,id=tpm,fd={ours.fileno()}")
            arguments.append("-tpmdev emulator,id=tpm,chardev=tpm -device tpm-crb,tpmdev=tpm")
        extra = f"{WATCHED} {options}".strip().replace(",", ",,")
        command = [str(Path(__file__).with_name("qemu")), *" ".join(arguments).split()]
        command += ["-smbios", f"type=11,value=io.systemd.stub.kernel-cmdline-extra={extra}"]
        self.process = subprocess.Popen(command, pass_fds=passed)

        for ours, theirs in pairs:
            ours.settimeout(PATIENCE_S)
            theirs.close()
        self.journal, self.shell, self.monitor = (ours.makefile("rw", errors="replace") for ours, _ in pairs)
        pairs[0][0].settimeout(None)
        self.lines: Queue[str] = Queue()
        self.plugged = 0
        Thread(target=self.read_journal, daemon=True).start()
        self.ask("qmp_capabilities")

    def ask(self, command: str, **arguments: object) -> None:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.monitor, flush=True)
        while "return" not in (answer := json.loads(self.monitor.readline())):
            assert "error" not in answer, answer

    def wait_for(self, pattern: str, never: str = "screen: That did not work|Kernel panic") -> str:
        """The next line of the journal that holds `pattern`."""
        deadline = time.monotonic() + PATIENCE_S
        while not re.search(pattern, line := self.lines.get(timeout=max(deadline - time.monotonic(), 0))):
            assert line, f"the machine stopped before {pattern!r}"
            assert not re.search(never, line), f"while waiting for {pattern!r}: {line}"
        return line

    def read_journal(self) -> None:
        """The machine would stall if its serial line were left unread."""
        with (self.computer.screens / "journal.txt").open("a", buffering=1) as whole:
            for line in self.journal:
                if re.search(r"(cage|start|playwall\S*)\[|segfault|traps:", line):
                    print(line.rstrip(), flush=True)
                whole.write(line)
                self.lines.put(line)
        self.lines.put("")

    def run(self, command: str) -> str:
        print(f'echo; echo BE""GIN; {command}; echo E""ND', file=self.shell, flush=True)
        while "BEGIN" not in self.shell.readline():
            pass
        return "".join(iter(self.shell.readline, "END\n"))

    def press(self, keys: str, until: str | None = None) -> None:
        for key in keys.split():
            self.ask("send-key", keys=[{"type": "qcode", "data": key}], **{"hold-time": 100})
        if until:
            self.wait_for(until)

    def enter(self, text: str, until: str | None = None) -> None:
        """Types small letters, digits, spaces and dashes, and then Enter."""
        self.press(" ".join(KEY_NAMES.get(letter, letter) for letter in text) + " ret", until)

    def wake_keyboard(self) -> None:
        """cage hands a keyboard over at its first key, and those that follow before that is done are lost."""
        self.press("shift")
        self.run("sleep 10")

    def plug(self, stick: Path) -> None:
        """Each time under a new name, since qemu lets go of the last one only some while after it is pulled."""
        # The kernel then says when the stick has been pulled.
        self.run("dmesg --console-level debug")
        self.plugged += 1
        name = f"stick{self.plugged}"
        file = {"driver": "file", "filename": str(stick), "locking": "off"}
        self.ask("blockdev-add", **{"driver": "raw", "node-name": name, "file": file})
        self.ask("device_add", driver="usb-storage", id=name, drive=name, removable=True)

    def pull(self) -> None:
        # A hand takes a moment to reach the stick.
        self.run("sleep 2")
        self.ask("device_del", id=f"stick{self.plugged}")
        self.wait_for("USB disconnect")

    def picture(self) -> tuple[int, bytes]:
        """The screen's width, and its pixels."""
        path = self.computer.folder / "screen.ppm"
        self.ask("screendump", filename=str(path))
        _, size, _, pixels = path.read_bytes().split(b"\n", 3)
        return int(size.split()[0]), pixels

    def screenshot(self, name: str) -> None:
        self.picture()
        taken = self.computer.folder / "screen.ppm"
        tool("ffmpeg", "-v", "error", "-y", "-i", taken, self.computer.screens / f"{name}.png")

    def wait_for_colour(self, colour: tuple[int, int, int], share: float) -> None:
        """Waits until `share` of the screen is near `colour`."""
        deadline = time.monotonic() + PATIENCE_S
        while True:
            _, pixels = self.picture()
            some = [pixels[at : at + 3] for at in range(0, len(pixels), 33)]
            near = [it for it in some if all(abs(a - b) < 30 for a, b in zip(it, colour, strict=True))]
            if len(near) > share * len(some):
                return
            assert time.monotonic() < deadline, f"the colour {colour} never appeared"
            self.run("sleep 1")

    def cut_power(self) -> None:
        for process in filter(None, [self.process, self.tpm]):
            process.kill()
            process.wait()


def disk_arguments(disk: Path, write_log: Path | None) -> list[str]:
    """An NVMe disk. With a `write_log`, qemu notes there each write and flush, in order."""
    file = f"file.driver=file,file.filename={disk},file.discard=unmap"
    if write_log:
        write_log.touch()
        driver = f"blklogwrites,log.driver=file,log.filename={write_log},log-super-update-interval=1"
    else:
        driver = "raw"
    return [
        f"-blockdev node-name=disk,discard=unmap,driver={driver},{file}",
        "-device nvme,drive=disk,serial=1,bootindex=1",
    ]
