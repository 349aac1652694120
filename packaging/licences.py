"""Prints the licence of every crate that is built into another, with each distinct text once.

Usage: licences.py CRATE [TARGET]
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PREFIXES = ("licen", "copying", "notice", "unlicense")
# The embedded font's licence has a name of its own.
OTHERS = ("ufl.txt",)


def cargo(arguments: str) -> str:
    return subprocess.run(["cargo", *arguments.split()], check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    target = f"--target {sys.argv[2]}" if len(sys.argv) > 2 else ""
    tree = cargo(f"tree --locked -p {sys.argv[1]} {target} --edges normal,no-proc-macro --prefix none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata --locked --format-version 1 --filter-platform host-tuple"))[
        "packages"
    ]
    users: dict[str, list[str]] = defaultdict(list)
    print("Playwall is built from these crates. The source of each is on crates.io.\n")
    for package in packages:
        if not package["source"] or (package["name"], f"v{package['version']}") not in used:
            continue
        print(f"{package['name']} {package['version']}: {package['license'] or 'see its text below'}")
        for path in sorted(Path(package["manifest_path"]).parent.rglob("*")):
            if path.is_file() and (path.name.lower().startswith(PREFIXES) or path.name.lower() in OTHERS):
                users[path.read_text(errors="replace").strip()].append(package["name"])
    for text, names in users.items():
        print(f"\n{'=' * 79}\nFrom {', '.join(sorted(set(names)))}:\n\n{text}")


if __name__ == "__main__":
    main()
