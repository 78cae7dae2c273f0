"""Each engine's starter level, filled up with copies of its own enemy."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path

from measure import CLI, Failure, run


@dataclass(frozen=True)
class Crowd:
    manifest: Path
    type: str
    count: int
    # Where the player is held, if not where the level puts him.
    player: tuple[int, ...] = ()


def starter(engine: str, folder: Path) -> Path:
    run([CLI, "new", "--engine", engine, folder])
    return folder / "level.diorama"


def rewrite(file: Path, pattern: str, replacement: str) -> None:
    text, count = re.subn(pattern, replacement, file.read_text(), flags=re.DOTALL)
    if count == 0:
        raise Failure(f"the starter's {file.name} no longer has '{pattern}'")
    file.write_text(text)


def opensnes(folder: Path) -> Crowd:
    """The fox and 79 beetles are the pool's 80. All patrol near the camera, or the engine would skip them."""
    manifest, count = starter("opensnes", folder), 79
    # The console has no room for so many dynamic sprites.
    rewrite(folder / "actor.c",
            r"    if \(oambuffer\[sprite\].oamframeid != frame.*?oamDynamicDraw\(sprite\);",
            "    oamSet(sprite, actorX() - mapGetCameraX(), actorY() - mapGetCameraY(), frame, 0, 2,\n"
            "           objWorkspace.dir == FACING_LEFT ? OBJ_FLIPX : 0);")
    file = folder / "res/level.tmj"
    level = json.loads(file.read_text())
    fox, beetle = level["layers"][1]["objects"][:2]
    patrols = [(64 + index % 9 * 8, 200 + index % 7 * 8) for index in range(count)]
    level["layers"][1]["objects"] = [fox] + [
        {**beetle, "id": 2 + index, "x": 104 + index,
         "properties": [{"name": name, "type": "string", "value": str(value)}
                        for name, value in zip(("minx", "maxx"), patrol)]}
        for index, patrol in enumerate(patrols)]
    level["nextobjectid"] = count + 2
    file.write_text(json.dumps(level))
    return Crowd(manifest, beetle["type"], count)


def sm64(folder: Path) -> Crowd:
    """Mario and 239 beetles are the pool's 240. He stands amid the hills, so that none is too far to move,
    and they are made to turn away from walls and edges."""
    manifest, count = starter("sm64", folder), 239
    beetles = "".join(f"OBJECT(MODEL_HILLS_BEETLE, {index % 16 * 320 - 2480}, 1500, "
                      f"{index // 16 * 340 - 2380}, 0, {index * 47 % 360}, 0, 0x00030000, bhvHillsBeetle),\n"
                      for index in range(count))
    rewrite(folder / "behaviors/beetle.inc.c", r"cur_obj_move_standard.*?;",
            r"\g<0>\n    if (o->oMoveFlags & (OBJ_MOVE_HIT_WALL | OBJ_MOVE_HIT_EDGE))"
            r"\n        o->oMoveAngleYaw += 0x1000;")
    script = folder / "script.c"
    rewrite(script, r"OBJECT\(MODEL_NONE.*JUMP_LINK\(hills_actors\),", beetles)
    rewrite(script, r"MACRO_OBJECTS\(\w+\),", "")
    rewrite(script, r"MARIO_POS\(.*?\)", "MARIO_POS(1, 180, 0, 0, 0)")
    return Crowd(manifest, "bhvHillsBeetle", count)


def papermario(folder: Path) -> Crowd:
    """The player and 59 beetles take all 60 shadows. He is on the roof, since a battle would stop them."""
    manifest, count, in_a_group = starter("papermario", folder), 59, 4
    npcs = folder / "npc.c"
    beetle = re.findall(r"NpcData N\(NpcData_Beetle\) = (.*?\n});", npcs.read_text(), flags=re.DOTALL)[0]

    def placed(index: int) -> str:
        place = f"{{ {index % 15 * 48 - 340}, 0, {index // 15 * 55 - 45} }}"
        return re.sub(r"{ -140.*?}", place, beetle).replace("NPC_Beetle", str(index))

    groups = [", ".join(map(placed, range(count)[first:first + in_a_group]))
              for first in range(0, count, in_a_group)]
    records = "".join(f"NpcData N(Group{number})[] = {{ {group} }};\n" for number, group in enumerate(groups))
    listed = "".join(f"NPC_GROUP(N(Group{number}), 0x0001),\n" for number in range(len(groups)))
    rewrite(npcs, r"NpcData N\(NpcData_Gardener\).*",
            f"{records}NpcGroupList N(DefaultNPCs) = {{\n{listed}{{}}\n}};\n")
    rewrite(npcs, r"waitTime = 25", "waitTime = 0")
    rewrite(folder / "main.c", r"ExecWait\(N\(EVS_MakeEntities\)\).*?Call\(N\(BringPartner\)\)", "")
    return Crowd(manifest, "glade_NpcSettings_Beetle", count, player=(-300, 120, -100))


def galaxy(folder: Path) -> Crowd:
    """The gravity and 2,559 Scuttlers are the 2,560 actors. They are never clipped, on a planet with room for
    them. The game allows 1,024 ordinary enemies' sensors, so the others' are simple ones."""
    manifest, count, scale = starter("galaxy", folder), 2559, 8
    source = folder / "actors/Scuttler.cpp"
    rewrite(source, r"MR::addHitSensorEnemy(\(.*?;)",
            r"static s32 sMade = 0;\n    if (sMade++ < 1024)\n        MR::addHitSensorEnemy\1\n"
            r"    else\n        MR::addHitSensorEnemySimple\1\n    MR::invalidateClipping(this);")

    def placed(index: int) -> str:
        height = 1 - (2 * index + 1) / count
        turn, ring, radius = index * math.pi * (3 - math.sqrt(5)), math.sqrt(1 - height ** 2), 1100 * scale
        place = (ring * math.cos(turn), height, ring * math.sin(turn))
        return (f"Scuttler,{index + 1},{','.join(str(round(radius * part)) for part in place)},"
                f"0,{index * 47 % 360},0,1,1,1,-1,-1,-1,-1,-1\n")

    stage = folder / "TwinMoonGalaxy"
    planet = f"0,0,0,0,0,0,0,{scale},{scale},{scale}"
    for name, rows in {
            "ObjInfo": f"HomePlanet,{planet},-1,-1,-1,-1,-1\n" + "".join(map(placed, range(count))),
            "LayerA/ObjInfo": "",
            "PlanetObjInfo": f"GlobalPointGravity,0,0,0,0,0,0,0,1,1,1,{2000 * scale},0,0,Normal\n",
            "StartInfo": f"Mario,0,0,{1000 * scale},0,0,180,0,1,1,1\n"}.items():
        rewrite(stage / f"{name}.csv", r"\n.*", "\n" + rows)
    return Crowd(manifest, "Scuttler", count)


PEN, PLATFORM, IN_A_PEN = 768, 256, 10


def pens(across: int) -> str:
    """A square of pens that enemies see out of but cannot leave, each with a low platform in its middle."""
    vertices: dict[tuple[int, int], int] = {}
    lines: list[str] = []
    sides: list[int] = []

    def line(start: tuple[int, int], end: tuple[int, int], right: int | None, left: int | None,
             is_fence: bool) -> None:
        if right is None:
            start, end, right, left = end, start, left, right
        ends = [vertices.setdefault(point, len(vertices)) for point in (start, end)]
        back = "blocking = true;" if left is None else f"sideback = {len(sides) + 1}; twosided = true;"
        lines.append(f"linedef {{ v1 = {ends[0]}; v2 = {ends[1]}; sidefront = {len(sides)}; {back} "
                     f"blockmonsters = {str(is_fence).lower()}; }}\n")
        sides.extend(sector for sector in (right, left) if sector is not None)

    def pen(column: int, row: int) -> int | None:
        return 2 * (row * across + column) if 0 <= column < across and 0 <= row < across else None

    for row in range(across + 1):
        for column in range(across + 1):
            x, y, own = pen_corner(column, across), pen_corner(row, across), pen(column, row)
            if row < across:
                line((x, y), (x, y + PEN), own, pen(column - 1, row), True)
            if column < across:
                line((x, y), (x + PEN, y), pen(column, row - 1), own, True)
            if own is not None:
                x, y = x + PEN // 2, y + PEN // 2
                corners = [(x - PLATFORM // 2, y), (x, y + PLATFORM // 2), (x + PLATFORM // 2, y),
                           (x, y - PLATFORM // 2)]
                for start, end in zip(corners, corners[1:] + corners[:1]):
                    line(start, end, own + 1, own, False)
    looks = 'heightceiling = 448; texturefloor = "GFZFLR01"; textureceiling = "F_SKY1";'
    return "".join([*(f"vertex {{ x = {x}.0; y = {y}.0; }}\n" for x, y in vertices), *lines,
                    *(f"sidedef {{ sector = {sector}; }}\n" for sector in sides),
                    *(f"sector {{ heightfloor = {sector % 2 * 16}; {looks} }}\n"
                      for sector in range(2 * across ** 2))])


def pen_corner(index: int, across: int) -> int:
    return (index - across // 2) * PEN


def srb2(folder: Path, count: int, in_lua: bool) -> Crowd:
    """Ten to a pen, so the density is the same at any count and stays so. The Lua enemy is the Wasp. The SOC
    one is the Prowler, made to see any distance and to take its step of A_Chase in every tic."""
    manifest = starter("srb2", folder)
    rewrite(folder / "objects.soc", r"\(640<<16\)\+1", "1")
    rewrite(folder / "objects.soc", r"Duration = 2\n", "Duration = 1\n")
    rewrite(folder / "objects.soc", r"Speed = 6", "Speed = 3")
    across = math.ceil(math.sqrt(count / IN_A_PEN))
    kind = "type = 3190; height = 96;" if in_lua else "type = 3200;"

    def placed(index: int) -> str:
        row, column = divmod(index // IN_A_PEN, across)
        turn, reach = 2 * math.pi * index / IN_A_PEN, 150 + index * 37 % 120
        x = pen_corner(column, across) + PEN // 2 + round(reach * math.cos(turn))
        y = pen_corner(row, across) + PEN // 2 + round(reach * math.sin(turn))
        return f"thing {{ {kind} x = {x}; y = {y}; angle = {index * 47 % 360}; }}\n"

    player = f"thing {{ type = 1; x = {PEN // 2}; y = {PEN // 2}; }}\n"
    (folder / "TEXTMAP").write_text(
        'namespace = "srb2";\n' + player + "".join(map(placed, range(count))) + pens(across))
    return Crowd(manifest, "3190" if in_lua else "3200", count)
