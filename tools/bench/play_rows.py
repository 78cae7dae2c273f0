"""Playing and rewinding, against the consoles' clocks."""

from collections.abc import Iterator
from pathlib import Path

import crowds
from crowds import Crowd
from measure import Cost, Result, Row, sections, side_by_side

TITLES = {"opensnes": "OpenSNES", "sm64": "Super Mario 64", "papermario": "Paper Mario",
          "galaxy": "Super Mario Galaxy", "srb2": "SRB2"}
SCRIPTS = {"SOC": False, "Lua": True}


def played(crowd: Crowd, seconds: int = 10, rounds: int = 5) -> dict[str, Cost]:
    numbers = (crowd.count, seconds, rounds, *crowd.player)
    return sections("crowd", crowd.manifest, crowd.type, *map(str, numbers))


def against_the_console(what: str, costs: dict[str, Cost]) -> Result:
    return Result(f"a frame of {what}", costs["frame"], "the console's frame", Cost(costs["console"].seconds),
                  faster=100)


def full_pools(folder: Path) -> Iterator[Result]:
    for engine, fill in {"opensnes": crowds.opensnes, "sm64": crowds.sm64,
                         "papermario": crowds.papermario}.items():
        crowd = fill(folder / engine)
        yield against_the_console(f"{TITLES[engine]} with {crowd.count} enemies", played(crowd))
    crowd = crowds.galaxy(folder / "galaxy")
    yield against_the_console(f"{TITLES['galaxy']} with {crowd.count:,} enemies", played(crowd, 3, 2))
    for script, in_lua in SCRIPTS.items():
        crowd = crowds.srb2(folder / script, 1000, in_lua)
        yield against_the_console(f"SRB2 with {crowd.count:,} enemies in {script}", played(crowd))


def ten_times_the_objects(folder: Path) -> Iterator[Result]:
    for script, in_lua in SCRIPTS.items():
        many, few = (crowds.srb2(folder / f"{script}{count}", count, in_lua) for count in (10_000, 1000))
        ours, theirs = side_by_side(lambda: played(many, 5, 2)["frame"], lambda: played(few, 5, 2)["frame"],
                                    rounds=3)
        yield Result(f"an SRB2 tic with 10,000 enemies in {script}", ours, "with 1,000", theirs, at_most=11)


def jumps(folder: Path) -> Iterator[Result]:
    for engine, title in TITLES.items():
        costs = sections("jump", crowds.starter(engine, folder / engine))
        yield Result(f"the slowest of 300 jumps in ten minutes of {title}", costs["slowest jump"],
                     "playing them", Cost(costs["playing"].seconds), faster=200)


ROWS: dict[str, Row] = {"pools": full_pools, "thinkers": ten_times_the_objects, "jumps": jumps}
