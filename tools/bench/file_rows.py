"""Large files, against the tools that read them today."""

import importlib.util
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from file_inputs import COUNT, write_object_table, write_tiled_map
from measure import CLI, Absent, Command, Cost, Failure, Result, Row, run, sections, side_by_side

ENGINES = {"opensnes": "OpenSNES", "sm64": "Super Mario 64", "papermario": "Paper Mario",
           "galaxy": "Super Mario Galaxy", "srb2": "SRB2"}


def export_with_tiled(source: Path, target: Path) -> Cost:
    form = "tmx" if target.suffix == ".tmx" else "json"
    command: Command = ["tiled", "--export-map", form, source, target]
    return run(command, environment={"QT_QPA_PLATFORM": "offscreen"})[0]


def tiled_result(source: Path, faster: float) -> Result:
    original = source.read_bytes()
    edited, exported = source.with_stem("edited"), source.with_stem("exported")
    middle = COUNT // 2
    # In both forms an object's x comes after its id, and before the next one's.
    old = re.search(rb'\bid"?[=:]"?%d\b.*?\bx"?[=:]"?(\d+)' % (middle + 1), original, re.DOTALL)
    if not old:
        raise Failure(f"{source.name} lacks object {middle}")
    expected = original[:old.start(1)] + b"12345" + original[old.end(1):]

    def ours() -> Cost:
        edited.write_bytes(original)
        cost, _ = run([CLI, "edit", edited, "--set", f"{middle}.x=12345"])
        if edited.read_bytes() != expected:
            raise Failure(f"the edit of {source.name} did not change just that number")
        return cost

    costs = side_by_side(ours, lambda: export_with_tiled(source, exported), rounds=3)
    if len(re.findall(rb'<object |"rotation"', exported.read_bytes())) != COUNT:
        raise Failure(f"Tiled did not write every object of {source.name}")
    return Result(f"load, change one object and save a `{source.suffix}` of {COUNT:,} objects", costs[0],
                  "`tiled --export-map`", costs[1], faster=faster, in_no_more_memory=True)


def tiled_maps(folder: Path) -> Iterator[Result]:
    if not shutil.which("tiled"):
        raise Absent("Tiled is not installed")
    write_tiled_map(folder / "level.tmx")
    yield tiled_result(folder / "level.tmx", faster=3)
    export_with_tiled(folder / "level.tmx", folder / "level.tmj")
    yield tiled_result(folder / "level.tmj", faster=5)


def in_turn(*commands: Command) -> Cost:
    costs = [run(command)[0] for command in commands]
    return Cost(sum(cost.seconds for cost in costs), max(cost.megabytes or 0 for cost in costs))


def bcsv_tables(folder: Path) -> Iterator[Result]:
    if not importlib.util.find_spec("pyjmap"):
        raise Absent("python3 cannot import pyjmap; install it, or name its folder in PYTHONPATH")
    pyjmap = [sys.executable, "-m", "pyjmap"]
    typed, table = folder / "typed.csv", folder / "ObjInfo.bcsv"
    our_text, our_table = folder / "ours.csv", folder / "ours.bcsv"
    their_text, their_table = folder / "theirs.csv", folder / "theirs.bcsv"
    write_object_table(typed)
    run([CLI, "convert", typed, table])
    ours, theirs = side_by_side(
        lambda: in_turn([CLI, "convert", table, our_text], [CLI, "convert", our_text, our_table]),
        lambda: in_turn([*pyjmap, "tocsv", "smg", table, their_text],
                        [*pyjmap, "tojmap", "smg", their_text, their_table]),
        rounds=3)
    if our_text.read_bytes() != their_text.read_bytes() or our_text.read_bytes().count(b"\n") != COUNT + 1:
        raise Failure("our CSV is not the same as pyjmap's, or lacks rows")
    if not our_table.read_bytes() == their_table.read_bytes() == table.read_bytes():
        raise Failure("the table did not come back as it was")
    yield Result(f"a {COUNT:,}-row BCSV to CSV and back", ours, "`pyjmap`", theirs, faster=30)


def bulk_edits(folder: Path) -> Iterator[Result]:
    for engine, title in ENGINES.items():
        costs = sections("bulk_edits", engine, folder / engine)
        # The program's peak is that of all its work together.
        seconds = {name: Cost(cost.seconds) for name, cost in costs.items()}
        for work in ("moving", "deleting", "undoing"):
            yield Result(f"{title}: {work} all of 10,000 placements", seconds[work], "opening that level",
                         seconds["opening"], at_most=2)


ROWS: dict[str, Row] = {"tiled": tiled_maps, "bcsv": bcsv_tables, "bulk-edits": bulk_edits}
