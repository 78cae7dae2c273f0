"""The editor's window in large levels, its start, and its rest."""

import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from measure import CLI, EDITOR, Absent, Command, Cost, Failure, Result, Row, run, sections, side_by_side
from windows import display, running

TITLES = {"opensnes": "OpenSNES", "sm64": "Super Mario 64", "srb2": "SRB2"}
# Among 100, every step of a drag is written to the files. Among 1,024 it is drafted, as among 10,000.
COMPARISONS = (("hover", "hovering", 100), ("pick", "picking", 100), ("drag", "a step of a drag", 100),
               ("drag", "a step of a drag", 1024), ("frame", "our work for a frame", 100))
# The title has the level's name only once that is open.
OUR_WINDOW = ".+ Diorama$"
IDLE_SECONDS = 3
CROWD_ROUNDS = 3


def crowd(folder: Path) -> Iterator[Result]:
    with display("1920x1080") as screen:
        for engine, title in TITLES.items():
            rounds = [{count: sections("window", engine, str(count), folder / f"{engine}{count}-{turn}",
                                       environment=screen)
                       for count in (100, 1024, 10_000)} for turn in range(CROWD_ROUNDS)]
            costs = {count: {name: min(each[count][name] for each in rounds) for name in first}
                     for count, first in rounds[0].items()}
            if len({cost["in view"].seconds for cost in costs.values()}) != 1:
                raise Failure(f"the views of the {title} levels are not the same")
            for section, work, fewer in COMPARISONS:
                yield Result(f"{work} among 10,000 placements, {title}", costs[10_000][section],
                             f"among {fewer:,}", costs[fewer][section], at_most=2)


def starter(engine: str, folder: Path) -> Path:
    run([CLI, "new", "--engine", engine, folder / engine])
    return folder / engine / "level.diorama"


def start_up(folder: Path) -> Iterator[Result]:
    if not shutil.which("tiled"):
        raise Absent("Tiled is not installed")
    settings = Path(os.environ["XDG_CONFIG_HOME"], "mapeditor.org/tiled.conf")
    settings.parent.mkdir(parents=True)
    settings.write_text("[Install]\nCheckForUpdates=false\nDisplayNews=false\nIsPatron=true\n")
    levels = {engine: starter(engine, folder) for engine in ("opensnes", "sm64")}
    tiled_map = folder / "opensnes/res/level.tmj"
    with display("1280x720") as screen:
        def cost(command: Command, title: str) -> Cost:
            with running(command, screen) as program:
                return program.wait_until_quiet(title)

        for engine, level in levels.items():
            ours, theirs = side_by_side(lambda: cost([EDITOR, level], OUR_WINDOW),
                                        lambda: cost(["tiled", tiled_map], r"level\.tmj.* Tiled$"), rounds=3)
            yield Result(f"start-up to the {TITLES[engine]} starter level", ours,
                         "Tiled to an open map", theirs, at_most=1)


def idle(folder: Path) -> Iterator[Result]:
    with display("1280x720") as screen:
        for engine in ("opensnes", "sm64"):
            with running([EDITOR, starter(engine, folder)], screen) as editor:
                editor.wait_until_quiet(OUR_WINDOW)
                editor.xdotool("mousemove", "500", "400", "windowfocus", "--sync", editor.window(OUR_WINDOW))
                # Whatever play, a selection and a text cursor set going must have stopped.
                for key in ("F5", "F8", "ctrl+a", "ctrl+f"):
                    before = editor.cpu_seconds()
                    editor.xdotool("key", key)
                    time.sleep(1)
                    if editor.cpu_seconds() - before < 0.001:
                        raise Failure(f"the editor does not answer {key}")
                editor.wait_until_quiet(OUR_WINDOW)
                before = editor.cpu_seconds()
                time.sleep(IDLE_SECONDS)
                # A ratio needs more than nothing.
                used = max(editor.cpu_seconds() - before, 1e-6)
            yield Result(f"an idle editor after play, with all selected and a text cursor, {TITLES[engine]}",
                         Cost(used), "the time that passes", Cost(IDLE_SECONDS), at_most=0.0001)


ROWS: dict[str, Row] = {"crowd": crowd, "start-up": start_up, "idle": idle}
