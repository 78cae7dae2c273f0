"""The C engine against Lua and gcc."""

import functools
import itertools
import os
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from behaviours import BEHAVIOURS, grow
from measure import CLI, ROOT, Absent, Command, Cost, Failure, Result, Row, run, sections, side_by_side

KERNELS = {"calls": "calls", "floats": "floats", "fields": "struct fields", "switch": "switch",
           "arrays": "arrays"}


def cost_of(command: Command, folder: Path | None = None) -> Cost:
    return run(command, folder)[0]


def kernels(folder: Path) -> Iterator[Result]:
    if not shutil.which("lua5.4"):
        raise Absent("lua5.4 is not installed")
    (folder / "nothing.c").write_text("int main(void) { return 0; }")
    starts = side_by_side(lambda: cost_of([CLI, "exec", folder / "nothing.c"]),
                          lambda: cost_of(["lua5.4", "-e", ""]))
    costs = []
    for name, title in KERNELS.items():
        ours: Command = [CLI, "exec", ROOT / f"tests/bench/kernels/{name}.c"]
        theirs: Command = ["lua5.4", ROOT / f"tests/bench/kernels/{name}.lua"]
        if run(ours)[1] != run(theirs)[1]:
            raise Failure(f"{name}.c and {name}.lua print different results")
        wholes = side_by_side(functools.partial(cost_of, ours), functools.partial(cost_of, theirs))
        costs.append([Cost(whole.seconds - start.seconds, whole.megabytes)
                      for whole, start in zip(wholes, starts)])
        yield Result(f"C kernel: {title}", costs[-1][0], "Lua 5.4", costs[-1][1], faster=1)
    means = [Cost(statistics.geometric_mean(cost.seconds for cost in side)) for side in zip(*costs)]
    yield Result("C kernels: geometric mean", means[0], "Lua 5.4", means[1], faster=2)


def keystroke_cost(level: Path, file: Path, offset: int) -> Cost:
    return sections("keystroke", level, file, str(offset))["keystroke"]


def keystroke(folder: Path) -> Iterator[Result]:
    for engine, behaviour in BEHAVIOURS.items():
        run([CLI, "new", "--engine", engine, folder / engine])
        file = folder / engine / behaviour.file
        # One of the game's headers, which Diorama answers with its own `common.h`.
        (folder / "map.h").touch()
        offset = grow(file, behaviour)
        ours = functools.partial(keystroke_cost, folder / engine / "level.diorama", file, offset)
        gcc: Command = ["gcc", "-m32", "-O0", "-c", "-w", "-ffreestanding", "-I.", *behaviour.flags, file]
        costs = side_by_side(ours, functools.partial(cost_of, gcc, folder), 3)
        yield Result(f"a keystroke to the next frame, {behaviour.title}", costs[0], "`gcc -O0 -c`", costs[1],
                     faster=5)


def syntax_check(root: Path, level: Path, compiled: list[str], stubs: Path) -> Command:
    """What the game's build makes from a ROM is empty for gcc, as it is for us."""
    # We read the level's tables apart, and the game's build through this one file.
    sources = [str(level / "leveldata.c"), *(name for name in compiled if not name.endswith(".inc.c"))]
    defines = ["VERSION_US", "NON_MATCHING", "AVOID_UB", "F3D_OLD", "_LANGUAGE_C", "TARGET_N64", "_(text)=0",
               "__(text)=0"]
    folders = [root / "include", root / "src", root, stubs, root / "include/libc"]
    gcc = ["gcc", "-m32", "-w", "-nostdinc", *(f"-D{name}" for name in defines),
           *(f"-I{folder}" for folder in folders)]
    stubs.mkdir()
    for template in (root / "include").glob("text*.h.in"):
        shutil.copy(template, stubs / template.stem)
    rules = subprocess.run([*gcc, "-M", "-MG", *sources], capture_output=True, text=True, check=False).stdout
    for word in rules.split():
        if word.endswith((".c", ".h")) and not os.path.isabs(word):
            (stubs / word).parent.mkdir(parents=True, exist_ok=True)
            (stubs / word).touch()
    return [*gcc, "-fsyntax-only", *sources]


def checkout(folder: Path) -> Iterator[Result]:
    if "DIORAMA_SM64_CHECKOUT" not in os.environ:
        raise Absent("set DIORAMA_SM64_CHECKOUT to a checkout of n64decomp/sm64")
    root = Path(os.environ["DIORAMA_SM64_CHECKOUT"]).resolve()
    level, sources = root / "levels/bob", folder / "sources"

    def opening(cache: Path) -> Cost:
        return sections("checkout", level, sources, environment={"XDG_CACHE_HOME": str(cache)})["open"]

    caches = (folder / f"cache{number}" for number in itertools.count())
    opening(folder / "warm")
    gcc = syntax_check(root, level, sources.read_text().splitlines(), folder / "stubs")
    first, theirs = side_by_side(lambda: opening(next(caches)), lambda: cost_of(gcc), 3)
    against = "`gcc -fsyntax-only`"
    yield Result("first open of a checkout's level, ready to play", first, against, theirs, faster=1)
    yield Result("the same from the cache", min(opening(folder / "warm") for _ in range(3)), against, theirs,
                 faster=5)


ROWS: dict[str, Row] = {"kernels": kernels, "keystroke": keystroke, "checkout": checkout}
