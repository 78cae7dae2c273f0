"""Fails if code outside core/base/system/ needs one operating system, or a library that vcpkg.json lacks.

A list of every system's headers could never be whole, so this lists those that are allowed instead.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ["app", "core", "editor", "examples", "exporters", "plugins"]
SYSTEM_FOLDER = ROOT / "core/base/system"
STANDARD_HEADER = re.compile(r"[a-z_]+")
# Each of vcpkg's ports, and the headers that are its own.
PORTS = {
    "assimp": r"assimp/.+", "cli11": r"CLI/.+", "expat": r"expat\.h", "fmt": r"fmt/.+", "glm": r"glm/.+",
    "imgui": r"imgui\w*\.h", "libpng": r"png\.h", "libzip": r"zip\.h", "nlohmann-json": r"nlohmann/.+",
    "qtsvg": r"QSvg\w+", "qtbase": r"Q\w+", "sdl2": r"SDL2/SDL\.h", "stb": r"stb/.+",
    "tinyxml2": r"tinyxml2\.h", "tl-expected": r"tl/expected\.hpp", "zlib": r"zlib\.h", "zstd": r"zstd\.h",
}
INCLUDE = re.compile(r'\s*#\s*include\s*(?:<([^>]+)>|"(core/base/system/\w+/[^"]+)")')
SYSTEM_IF = re.compile(r"\s*#\s*(?:el)?if.*\b(_?_?WIN\d+\w*|__(?:linux|unix|APPLE|GLIBC|MINGW)\w*|Q_OS_\w+)")
# Generated C holds includes for the game's compiler.
RAW_STRING = re.compile(r'\bR"(\w*)\(.*?\)\1"', re.DOTALL)


def listed_ports() -> set[str]:
    manifest = json.loads((ROOT / "vcpkg.json").read_text(encoding="utf-8"))
    groups = [manifest, *manifest["features"].values()]
    return {entry if isinstance(entry, str) else entry["name"]
            for group in groups for entry in group["dependencies"]}


def problems_in(text: str, listed: set[str]) -> Iterator[tuple[int, str]]:
    code = RAW_STRING.sub(lambda match: "\n" * match[0].count("\n"), text)
    for number, line in enumerate(code.split("\n"), 1):
        if test := SYSTEM_IF.match(line):
            yield number, f"only core/base/system/ may test for {test[1]}"
        include = INCLUDE.match(line)
        header = include and (include[1] or include[2])
        if not header or STANDARD_HEADER.fullmatch(header):
            continue
        port = next((port for port, headers in PORTS.items() if re.fullmatch(headers, header)), None)
        if not port:
            yield number, (f"only core/base/system/ may include {header}; if it is a new library's, "
                           "add that to vcpkg.json and to tools/check_portability.py")
        elif port not in listed:
            yield number, f"{header} needs {port}, which vcpkg.json does not list"


def main() -> int:
    listed = listed_ports()
    files = sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*")
                   if path.suffix in (".cpp", ".h") and SYSTEM_FOLDER not in path.parents)
    problems = [f"{path.relative_to(ROOT)}:{number}: error: {problem}" for path in files
                for number, problem in problems_in(path.read_text(encoding="utf-8"), listed)]
    print("\n".join(problems or ["portability: passed"]))
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
