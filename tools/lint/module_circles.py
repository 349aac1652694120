"""Fails if Rust modules import each other in a circle, and names the imports that make each circle.

Modules with the same parent are compared, each together with its own submodules. A re-exported name counts
as an import of the module that defines it. Unit tests are left out.

Usage: module_circles.py CRATE_FOLDER...
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# A path from the crate's root, such as ("play", "trials"). The root itself is the empty path.
RustPath = tuple[str, ...]
# For each pair of modules of which the first imports the second, one such import, in words.
Imports = dict[tuple[RustPath, RustPath], str]

COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|\br(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL)
UNIT_TESTS = re.compile(r"^#\[cfg\(test\)\]\nmod \w+ \{.*?^\}", re.DOTALL | re.MULTILINE)
USE_STATEMENT = re.compile(r"\buse ([^;]+);")
PATH_IN_CODE = re.compile(r"\b(?:crate|super)(?:::\w+)+")


@dataclass
class Module:
    file: Path
    # The path behind each name that a `use` brings in, as it is written.
    used_names: dict[str, RustPath]
    # Every path that the module mentions, as it is written.
    mentions: list[RustPath]


def names_in_use_statement(tree: str) -> Iterator[tuple[str, RustPath]]:
    """Each name that a `use` statement brings in, with its path."""
    prefixes: list[RustPath] = [()]
    path: RustPath = ()
    alias = None
    for token in re.findall(r"as \w+|\w+|[{},*]", tree + ","):
        if token == "{":
            prefixes.append(prefixes[-1] + path)
            path = ()
        elif token in (",", "}"):
            if path:
                whole = prefixes[-1] if path == ("self",) else prefixes[-1] + path
                yield alias or whole[-1], whole
            if token == "}":
                prefixes.pop()
            path = ()
            alias = None
        elif token.startswith("as "):
            alias = token.removeprefix("as ")
        else:
            path += (token,)


def read_module(file: Path) -> Module:
    code = UNIT_TESTS.sub("", COMMENT_OR_LITERAL.sub("", file.read_text()))
    uses = [use for tree in USE_STATEMENT.findall(code) for use in names_in_use_statement(tree)]
    mentions = [path for _, path in uses]
    mentions += [tuple(path.split("::")) for path in PATH_IN_CODE.findall(USE_STATEMENT.sub("", code))]
    return Module(file, dict(uses), mentions)


def read_crate(folder: Path) -> dict[RustPath, Module]:
    modules: dict[RustPath, Module] = {}
    for file in sorted((folder / "src").rglob("*.rs")):
        path = file.relative_to(folder / "src").with_suffix("").parts
        if path in [("lib",), ("main",)]:
            modules[()] = read_module(file)
        elif "tests" not in path:
            modules[path] = read_module(file)
    return modules


def defining_module(path: RustPath, start: RustPath, modules: dict[RustPath, Module]) -> RustPath:
    """The module that defines what `start` calls `path`. For another crate's item, the module that names it."""
    module = start
    for place, name in enumerate(path):
        used_path = modules[module].used_names.get(name)
        if name == "crate":
            module = ()
        elif name == "super":
            module = module[:-1]
        elif (*module, name) in modules:
            module = (*module, name)
        elif used_path and used_path[0] != name:
            return defining_module(used_path + path[place + 1 :], module, modules)
        elif name != "self":
            break
    return module


def imports_between_siblings(modules: dict[RustPath, Module]) -> Imports:
    imports: Imports = {}
    for importer, module in modules.items():
        for mention in module.mentions:
            imported = defining_module(mention, importer, modules)
            for depth, (first, second) in enumerate(zip(importer, imported, strict=False), start=1):
                if first != second:
                    siblings = (importer[:depth], imported[:depth])
                    imports.setdefault(siblings, f"{module.file} uses {'::'.join(mention)}")
                    break
    return imports


def modules_reached_from(start: RustPath, imports: Imports) -> set[RustPath]:
    reached = {start}
    while True:
        further = {imported for importer, imported in imports if importer in reached} - reached
        if not further:
            return reached
        reached |= further


def main() -> None:
    faults = []
    for folder in sys.argv[1:]:
        imports = imports_between_siblings(read_crate(Path(folder)))
        for (importer, imported), example in imports.items():
            if importer in modules_reached_from(imported, imports):
                faults.append(f"{'::'.join(importer)} -> {'::'.join(imported)}: {example}")
    if faults:
        remedy = "These imports form circles. Move what the modules share into a module of its own."
        sys.exit("\n".join([*faults, remedy]))


if __name__ == "__main__":
    main()
