"""The work of `./dev lint [FILE...]` and `./dev format [FILE...]`.

clang-tidy takes seconds a file, so each pass is remembered under a hash of all that could change it.
The hash leaves out where the checkout is, which lets several checkouts share one cache.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "diorama" / "tidy"
SOURCE_FOLDERS = ["app", "core", "editor", "examples", "exporters", "packaging", "plugins", "resources",
                  "tests", "tools", ".ci"]
QUOTED_INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)
# One complaint a file is enough, as the cure is the same for all.
FORMAT = ["clang-format-19", "--ferror-limit=1"]
# The first to leave system headers alone, which makes a precompiled one worth having.
TIDY = "clang-tidy-22"
COMPILER = "clang++-22"
JOBS = 2
PRECOMPILING = threading.Lock()


def all_files() -> list[Path]:
    found = [path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*") if path.is_file()]
    return sorted([ROOT / "dev", *found])


def is_formatted_by_us(path: Path) -> bool:
    """The recorded cases stay as they were recorded, and an expected error stays on its line."""
    if path.parent == ROOT / "tests/core/c/expectations" and path.suffix == ".cpp":
        return False
    if ROOT / "tests/plugins/galaxy/checkout" in path.parents:
        return False
    return path.suffix in (".c", ".cpp", ".h") and ROOT / "tests/conformance" not in path.parent.parents


def is_host_source(path: Path) -> bool:
    """Guest C++ is compiled by Diorama itself, and follows its game's conventions."""
    guest_folders = ["resources", "tests/core/c/programs", "tests/plugins/galaxy/actors",
                     "tests/plugins/galaxy/checkout"]
    return path.suffix == ".cpp" and not any(ROOT / folder in path.parents for folder in guest_folders)


def is_shell_script(path: Path) -> bool:
    with path.open("rb") as file:
        return re.match(rb"#!.*\b(ba)?sh\b", file.readline(100)) is not None


def run_on(command: list[str], files: list[Path]) -> bool:
    return not files or subprocess.run([*command, *files], check=False).returncode == 0


@functools.cache
def included_names(path: Path) -> list[str]:
    return QUOTED_INCLUDE.findall(path.read_text(encoding="utf-8", errors="replace"))


@functools.cache
def with_project_headers(source: Path) -> list[Path]:
    found, pending = {source}, [source]
    while pending:
        path = pending.pop()
        for name in included_names(path):
            for folder in (path.parent, ROOT, ROOT / "tests"):
                header = (folder / name).resolve()
                if header.is_file() and header not in found:
                    found.add(header)
                    pending.append(header)
    return sorted(found)


@functools.cache
def compile_commands() -> dict[Path, str]:
    entries = json.loads((ROOT / "build-lint/compile_commands.json").read_text(encoding="utf-8"))
    return {Path(entry["file"]).resolve(): entry["command"] for entry in entries}


def flags_for(source: Path) -> list[str]:
    """A file that no target builds borrows the flags of its nearest neighbour."""
    commands = compile_commands()
    nearest = max(commands, key=lambda path: len(os.path.commonpath([path, source])))
    words = shlex.split(commands[nearest])
    # Warnings are g++'s business, and optimisation changes nothing here.
    flags = [word for word in words[1:words.index("-o")] if not word.startswith(("-O", "-W"))]
    # Skipping the templates that nobody instantiates halves the time.
    return [*flags, "-w", "-fdelayed-template-parsing"]


@functools.cache
def precompile(header: str, flags: tuple[str, ...]) -> str:
    """Made anew in each run, because a system header may have changed."""
    output = ROOT / "build-lint" / (hashlib.sha256(repr((header, flags)).encode()).hexdigest() + ".pch")
    command = [COMPILER, "-x", "c++-header", header, *flags, "-fpch-instantiate-templates"]
    subprocess.run([*command, "-o", str(output)], check=True)
    return str(output)


def with_precompiled_header(flags: list[str]) -> list[str]:
    """Puts clang's own form of the target's precompiled header in the place of g++'s."""
    if "-include" not in flags:
        return flags
    at = flags.index("-include")
    others = flags[:at] + flags[at + 2:]
    shared = tuple(flag for flag in others if not flag.startswith(f"-I{ROOT}"))
    with PRECOMPILING:
        return [*others, "-include-pch", precompile(flags[at + 1], shared)]


@functools.cache
def tool_digest() -> bytes:
    version = subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout
    return version.splitlines()[0] + (ROOT / ".clang-tidy").read_bytes() + Path(__file__).read_bytes()


def pass_marker(source: Path) -> Path:
    digest = hashlib.sha256(tool_digest())
    digest.update("\0".join(flags_for(source)).replace(str(ROOT), "").encode())
    for path in with_project_headers(source):
        digest.update(os.path.relpath(path, ROOT).encode() + b"\0" + path.read_bytes() + b"\0")
    return CACHE / digest.hexdigest()


def tidy(source: Path) -> bool:
    marker = pass_marker(source)
    if marker.exists():
        return True
    with tempfile.TemporaryDirectory() as stubs:
        # Nothing is linked, so an empty file stands in for what moc would write.
        for name in included_names(source):
            if name.endswith(".moc"):
                Path(stubs, name).touch()
        # Naming the configuration would apply it to system headers too, at twice the cost.
        flags = with_precompiled_header(flags_for(source))
        command = [TIDY, "--quiet", str(source), "--", *flags, "-I", stubs]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        # Headers are found through links in the build folder; name the real files.
        report = re.sub(r"/build-lint/include/[^/]+/", "/", done.stdout + done.stderr)
        print(re.sub(r"(?m)^\d+ warnings? generated\.\n", "", report), end="", flush=True)
        return False
    CACHE.mkdir(parents=True, exist_ok=True)
    marker.touch()
    return True


def tidy_all(files: list[Path]) -> bool:
    """A header is checked through the sources that include it: its own, or else the first."""
    sources = {path for path in files if is_host_source(path)}
    covered = {header for source in sources for header in with_project_headers(source)}
    candidates = [path for path in all_files() if is_host_source(path)]
    for header in (path for path in files if path.suffix == ".h" and path not in covered):
        users = [path for path in candidates if header in with_project_headers(path)]
        sources.update(([path for path in users if path.stem == header.stem] or users)[:1])
    with ThreadPoolExecutor(JOBS) as pool:
        return all(list(pool.map(tidy, sorted(sources))))


def named_files(names: list[str]) -> list[Path]:
    files: list[Path] = []
    for path in (Path(name).resolve() for name in names):
        if not path.exists():
            sys.exit(f"lint: {path} does not exist")
        files += [file for file in all_files() if path in file.parents] if path.is_dir() else [path]
    return files


def main(arguments: list[str]) -> int:
    rewrite = arguments[:1] == ["--format"]
    names = arguments[1:] if rewrite else arguments
    files = named_files(names) if names else all_files()
    code = [path for path in files if is_formatted_by_us(path)]
    if rewrite:
        return 0 if run_on([*FORMAT, "-i"], code) else 1
    scripts = [path for path in files if path.suffix == ".py"]
    passed = {
        "clang-format (./dev format mends it)": run_on([*FORMAT, "--dry-run", "--Werror"], code),
        "shellcheck": run_on(["shellcheck"], [path for path in files if is_shell_script(path)]),
        "flake8": run_on(["flake8", "--max-line-length=110"], scripts),
        "mypy": run_on(["mypy", "--strict", "--cache-dir", str(ROOT / "build-lint/mypy")], scripts),
        "clang-tidy": tidy_all(code),
    }
    failed = [tool for tool, ok in passed.items() if not ok]
    print(f"lint: failed {', '.join(failed)}" if failed else "lint: passed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
