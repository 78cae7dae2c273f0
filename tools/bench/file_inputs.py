"""Large files that look like those of real games, from a fixed seed."""

import random
import shutil
from pathlib import Path

from measure import ROOT

COUNT = 100_000

# The types of the OpenSNES starter level. One object in four patrols, where the starter has one in five.
ACTORS = [("Beetle", 1, True), ("Burr", 2, True), ("Gem", 3, False), ("Gem", 3, False), ("Gem", 3, False),
          ("Gem", 3, False), ("Spring", 4, False), ("Lantern", 5, False)]


def tiled_object(number: int, chance: random.Random) -> str:
    name, kind, patrols = chance.choice(ACTORS)
    x, y = chance.randrange(64, 1984), chance.randrange(0, 496)
    tag = f'  <object id="{number}" name="{name}" type="{kind}" x="{x}" y="{y}" width="16" height="16"'
    if not patrols:
        return tag + "/>\n"
    return (f'{tag}>\n   <properties>\n    <property name="maxx" value="{x + chance.randrange(64)}"/>\n'
            f'    <property name="minx" value="{x - chance.randrange(64)}"/>\n'
            "   </properties>\n  </object>\n")


def write_tiled_map(path: Path) -> None:
    """As Tiled lays out a .tmx, with the starter level's tiles."""
    chance = random.Random(1)
    shutil.copy(ROOT / "resources/opensnes/starter/res/tiles.png", path.parent)
    cells = ",\n".join(",".join(str(chance.randrange(361)) for _ in range(256)) for _ in range(64))
    objects = "".join(tiled_object(number + 1, chance) for number in range(COUNT))
    path.write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" renderorder="right-down" width="256" \
height="64" tilewidth="8" tileheight="8" infinite="0" nextlayerid="3" nextobjectid="{COUNT + 1}">
 <tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="360" columns="24">
  <image source="tiles.png" width="192" height="120"/>
 </tileset>
 <layer id="1" name="BG1" width="256" height="64">
  <data encoding="csv">
{cells}
</data>
 </layer>
 <objectgroup id="2" name="Entities">
{objects} </objectgroup>
</map>
""")


def write_object_table(path: Path) -> None:
    """An ObjInfo of Super Mario Galaxy, as CSV. Most of its whole numbers are -1, which means unset."""
    chance = random.Random(1)
    names = ["Coin", "Kuribo", "StarPiece", "PunchBox", "CircleCoinGroup", "SuperSpinDriver", "FlowerGroup"]
    words = [*(f"Obj_arg{index}" for index in range(8)), "CameraSetId", "SW_APPEAR", "SW_DEAD", "SW_A",
             "SW_B", "SW_SLEEP", "MessageId", "CastId", "ViewGroupId"]
    halves = ["ShapeModelNo", "CommonPath_ID", "ClippingGroupId", "GroupId", "DemoGroupId", "MapParts_ID"]
    reals = [f"{vector}_{axis}" for vector in ("pos", "dir", "scale") for axis in "xyz"]
    header = ["name:String:0", "l_id:Int:0", *(f"{name}:Int:0" for name in words),
              *(f"{name}:Float:0.0" for name in reals), *(f"{name}:Short:0" for name in halves)]

    def settings(count: int) -> list[int]:
        return [chance.randrange(1000) if chance.random() < 0.15 else -1 for _ in range(count)]

    def pose() -> list[float]:
        # An object on the side of a planet is turned about every axis.
        tilt = chance.randrange(2)
        return [*(chance.uniform(-20000, 20000) for _ in range(3)),
                *(chance.uniform(-180, 180) if turns else 0 for turns in (tilt, True, tilt)), 1, 1, 1]

    with path.open("w") as out:
        print(*header, sep=",", file=out)
        for row in range(COUNT):
            cells = [chance.choice(names), row, *settings(len(words)), *pose(), *settings(len(halves))]
            out.write(",".join(map(str, cells)) + "\n")
