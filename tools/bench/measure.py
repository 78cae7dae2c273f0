"""CPU time and peak memory of a program, and how one row of the table compares two of them."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
CLI = ROOT / "build/bin/diorama-cli"
EDITOR = ROOT / "build/bin/diorama"
ROUNDS = 5

Command = Sequence[str | Path]


class Failure(Exception):
    """The work went wrong, so its time means nothing."""


class Absent(Exception):
    """A peer or an input that the user has to supply is not here."""


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float | None = None


@dataclass(frozen=True)
class Result:
    """Has one of two targets: ours is `faster` times as fast, or takes `at_most` times as long."""

    work: str
    ours: Cost
    against: str
    theirs: Cost
    faster: float | None = None
    at_most: float | None = None
    in_no_more_memory: bool = False


# Is given an empty folder for its inputs.
Row = Callable[[Path], Iterator[Result]]


def run(command: Command, folder: Path | None = None,
        environment: Mapping[str, str] | None = None) -> tuple[Cost, str]:
    """The cost includes the program's children. Also gives what it printed."""
    with tempfile.TemporaryDirectory() as scratch:
        peak, output, errors = (Path(scratch, name) for name in ("peak", "output", "errors"))
        # A child of ours would inherit our own peak, so the small `time` stands between.
        timed = ["time", "-f", "%M", "-o", str(peak), *map(str, command)]
        with output.open("w") as out, errors.open("w") as err:
            child = subprocess.Popen(timed, cwd=folder, env={**os.environ, **(environment or {})},
                                     stdin=subprocess.DEVNULL, stdout=out, stderr=err)
            _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode != 0:
            raise Failure(f"{' '.join(timed[5:])} failed:\n{errors.read_text(errors='replace')[-2000:]}")
        cost = Cost(usage.ru_utime + usage.ru_stime, int(peak.read_text()) / 1024)
        return cost, output.read_text(errors="replace")


def side_by_side(ours: Callable[[], Cost], theirs: Callable[[], Cost],
                 rounds: int = ROUNDS) -> tuple[Cost, Cost]:
    """They take turns, so that a busy moment hits both. Noise only adds, so each one's least counts."""
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    return min(pair[0] for pair in pairs), min(pair[1] for pair in pairs)


def sections(program: str, *arguments: str | Path, launcher: Command = (),
             environment: Mapping[str, str] | None = None) -> dict[str, Cost]:
    """Runs tests/bench/PROGRAM_bench.cpp, and gives the least that it reported under each name."""
    command = [*launcher, ROOT / f"build/tests/bench/bench_{program}", *arguments]
    whole, output = run(command, environment=environment)
    found: dict[str, Cost] = {}
    for name, seconds in (line.split("\t") for line in output.splitlines()):
        cost = Cost(float(seconds), whole.megabytes)
        found[name] = min(cost, found.get(name, cost))
    return found
