"""The work of `./dev bench`: measures each row beside its peer, and prints a Markdown table."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import c_rows
import editor_rows
import file_rows
import play_rows
from measure import Absent, Cost, Failure, Result

ROWS = {**file_rows.ROWS, **c_rows.ROWS, **play_rows.ROWS, **editor_rows.ROWS}


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def described(cost: Cost) -> str:
    scale, unit = (1, "s") if cost.seconds >= 1 else (1e3, "ms") if cost.seconds >= 1e-3 else (1e6, "µs")
    memory = "" if cost.megabytes is None else f", {cost.megabytes:,.0f} MB"
    return f"{rounded(cost.seconds * scale)} {unit}{memory}"


def judged(result: Result) -> tuple[str, str, bool]:
    """The ratio, the target, and whether it holds."""
    speed = result.theirs.seconds / result.ours.seconds
    if result.at_most is not None:
        return f"{rounded(1 / speed)}× the time", f"at most {result.at_most:g}×", 1 / speed <= result.at_most
    assert result.faster is not None
    target, holds = f"{result.faster:g}×", speed >= result.faster
    if result.in_no_more_memory:
        assert result.ours.megabytes is not None and result.theirs.megabytes is not None
        target += ", in no more memory"
        holds &= result.ours.megabytes <= result.theirs.megabytes
    return f"{rounded(speed)}× as fast", target, holds


def measured(name: str) -> bool:
    all_hold = True
    with tempfile.TemporaryDirectory(prefix="diorama-bench-") as scratch:
        # The caches and settings of whoever runs this neither help nor change.
        for kind in ("CACHE", "CONFIG", "DATA"):
            os.environ[f"XDG_{kind}_HOME"] = str(Path(scratch, kind.lower()))
        folder = Path(scratch, "work")
        folder.mkdir()
        try:
            for result in ROWS[name](folder):
                ratio, target, holds = judged(result)
                print(f"| {result.work} | {described(result.ours)} | {result.against}: "
                      f"{described(result.theirs)} | {ratio} | {target}{'' if holds else ': **missed**'} |",
                      flush=True)
                all_hold &= holds
        except Absent as reason:
            print(f"bench: {name} is left out: {reason}", file=sys.stderr)
        except Failure as reason:
            print(f"bench: {name}: {reason}", file=sys.stderr)
            return False
    return all_hold


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"all by default: {' '.join(ROWS)}")
    names = parser.parse_args().rows or list(ROWS)
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"there is no row '{unknown[0]}'; there are: {' '.join(ROWS)}")
    print("| work | Diorama | against | ratio | target |\n|---|---|---|---|---|", flush=True)
    return 0 if all([measured(name) for name in names]) else 1


if __name__ == "__main__":
    sys.exit(main())
