"""A machine in qemu, with a keyboard, USB sockets, its journal on one serial line and a shell on another."""

import json
import re
import socket
import subprocess
import time
from pathlib import Path
from queue import Queue
from threading import Thread

PATIENCE_S = 420
FIRMWARE = "/usr/share/OVMF/OVMF_CODE_4M.fd"
VARIABLES = "/usr/share/OVMF/OVMF_VARS_4M.fd"


class Machine:
    def __init__(self, disk: Path) -> None:
        pairs = [socket.socketpair() for _ in range(3)]
        lines = [f"-chardev socket,id=c{at},fd={pair[1].fileno()}" for at, pair in enumerate(pairs)]
        options = f"""-machine q35 -cpu Nehalem -m 3072 -device virtio-vga,xres=800,yres=448 -device qemu-xhci {" ".join(lines)}
            -drive if=pflash,format=raw,readonly=on,file={FIRMWARE}
            -drive if=pflash,format=raw,snapshot=on,file={VARIABLES}
            -serial chardev:c0 -serial chardev:c1 -mon chardev=c2,mode=control"""
        command = [str(Path(__file__).with_name("qemu")), *options.split()]
        command += ["-drive", f"if=virtio,format=raw,file={disk}"]
        self.process = subprocess.Popen(command, pass_fds=[pair[1].fileno() for pair in pairs])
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

    def wait_for(self, pattern: str) -> str:
        """The next line of the journal that holds `pattern`."""
        deadline = time.monotonic() + PATIENCE_S
        while not re.search(pattern, line := self.lines.get(timeout=max(deadline - time.monotonic(), 0))):
            pass
        return line

    def read_journal(self) -> None:
        """The machine would stall if its serial line were left unread."""
        for line in self.journal:
            if re.search("cage|playwall|segfault|traps:", line, re.IGNORECASE):
                print(line.rstrip(), flush=True)
            self.lines.put(line)

    def run(self, command: str) -> str:
        print(f'echo; echo BE""GIN; {command}; echo E""ND', file=self.shell, flush=True)
        while "BEGIN" not in self.shell.readline():
            pass
        return "".join(iter(self.shell.readline, "END\n"))

    def press(self, keys: str, until: str | None = None) -> None:
        for key in keys.split():
            self.ask("send-key", keys=[{"type": "qcode", "data": key}], **{"hold-time": 150})
        if until:
            self.wait_for(until)

    def wake_keyboard(self) -> None:
        """cage hands a keyboard over at its first key, and those that follow before that is done are lost."""
        self.press("shift")
        self.run("sleep 10")

    def plug(self, stick: Path) -> None:
        """Each time under a new name, since qemu lets go of the last one only some while after it is pulled."""
        self.plugged += 1
        name = f"stick{self.plugged}"
        file = {"driver": "file", "filename": str(stick), "locking": "off"}
        self.ask("blockdev-add", **{"driver": "raw", "node-name": name, "file": file})
        self.ask("device_add", driver="usb-storage", id=name, drive=name, removable=True)

    def pull(self) -> None:
        self.ask("device_del", id=f"stick{self.plugged}")
        self.wait_for("USB disconnect")

    def pixels(self, path: Path) -> bytes:
        self.ask("screendump", filename=str(path))
        return path.read_bytes().split(b"\n", 3)[3]

    def cut_power(self) -> None:
        self.process.kill()
        self.process.wait()
