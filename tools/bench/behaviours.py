"""Grows a behaviour file of each starter level to a thousand lines, with actions like its own."""

from dataclasses import dataclass
from pathlib import Path
from string import Template

from measure import ROOT

LINES = 1000
# Stands once in each action. The keystroke types a digit after it.
TYPED_AFTER = "reach + 8"


@dataclass(frozen=True)
class Behaviour:
    title: str
    file: str
    # gcc's, so that it sees the headers that Diorama does.
    flags: list[str]
    action: str
    # Reaches all the `$actions`, so that none is left out as unused.
    dispatcher: str


def headers(path: str) -> str:
    return str(ROOT / "resources" / path)


BEHAVIOURS = {
    "opensnes": Behaviour("OpenSNES", "beetle.c", ["-I", headers("opensnes/include")], """
static void action$n(u16 slot) {
    s16 reach = $n + objWorkspace.hitpoints * 4;
    Player *player = playerTouching(slot);

    actorPatrol(BEETLE_SPEED + $n);
    actorFall(slot);
    if (isSolid(actorX() + reach + 8, actorY()) || objWorkspace.xvel == 0) {
        objWorkspace.dir = objWorkspace.dir == FACING_LEFT ? FACING_RIGHT : FACING_LEFT;
        objWorkspace.count = 0;
    } else if (++objWorkspace.count > FLAT_TIME * 2) {
        objWorkspace.yvel = -STOMP_BOUNCE;
    }
    // A player above it is thrown off.
    if (player && player->feet < actorY()) {
        player->bounce = STOMP_BOUNCE + (reach << 2);
    }
    actorDraw(FRAME_BEETLE_WALK + ((frameCount >> 3) & 1));
}
""", """
static void (*actions[])(u16) = {$actions};
void bossUpdate(u16 slot) { actions[objWorkspace.hitpoints](slot); }
"""),
    "sm64": Behaviour("Super Mario 64", "behaviors/beetle.inc.c",
                      ["-include", headers("sm64/include/diorama/behavior.h"), "-DbhvYellowCoin=0"], """
static void action$n(void) {
    f32 reach = BEETLE_SIGHT + o->oBhvParams2ndByte * $n.0f;
    s16 turn = abs_angle_diff(o->oMoveAngleYaw, o->oAngleToMario);

    cur_obj_update_floor_and_walls();
    if (o->oDistanceToMario < reach + 8 && turn < 0x2000) {
        cur_obj_rotate_yaw_toward(o->oAngleToMario, 0x400);
        o->oForwardVel = 12.0f;
    } else if (o->oMoveFlags & OBJ_MOVE_HIT_WALL) {
        o->oMoveAngleYaw = cur_obj_angle_to_home();
    }
    // It hops now and then.
    if (o->oTimer > 30 + $n && (o->oMoveFlags & OBJ_MOVE_MASK_ON_GROUND)) {
        cur_obj_play_sound_2(SOUND_OBJ_GOOMBA_ALERT);
        o->oVelY = 20.0f + random_float() * 10.0f;
        o->oAction = BEETLE_CHARGE;
    }
    cur_obj_move_standard(-78);
}
""", """
static void (*sBossActions[])(void) = {$actions};
void bhv_boss_loop(void) { cur_obj_call_action_function(sBossActions); }
"""),
    "papermario": Behaviour("Paper Mario", "npc.c", ["-I", headers("papermario/include")], """
static API_CALLABLE(action$n) {
    Npc* npc = get_npc_unsafe(script->owner1.enemy->npcID);
    f32 reach = evt_get_float_variable(script, *script->ptrReadPos) + $n;
    f32 gap = dist2D(npc->pos.x, npc->pos.z, gPlayerStatus.pos.x, gPlayerStatus.pos.z);

    if (isInitialCall) {
        npc->duration = 20 + rand_int($n);
    }
    // It turns to a player who is near.
    if (gap < reach + 8) {
        npc->yaw = atan2(npc->pos.x, npc->pos.z, gPlayerStatus.pos.x, gPlayerStatus.pos.z);
    } else {
        npc->yaw = clamp_angle(npc->yaw + 3.0f);
    }
    npc_move_heading(npc, 1.5f, npc->yaw);
    return --npc->duration > 0 ? ApiStatus_BLOCK : ApiStatus_DONE2;
}

EvtScript N(EVS_Action$n) = {
    Loop(3)
        Call(action$n, Float(40.0))
        Wait($n)
    EndLoop
    Return
    End
};
""", ""),
    "galaxy": Behaviour("Galaxy", "actors/Scuttler.cpp",
                        ["-fpermissive", "-I", headers("galaxy/include")], """
static void action$n(LiveActor* pActor) {
    f32 reach = sSight + $n * pActor->mScale.x;
    TVec3f toPlayer = *MR::getPlayerPos() - pActor->mPosition;

    if (MR::isFirstStep(pActor)) {
        MR::startSound(pActor, "SE_EM_SCUTTLER_NOTICE");
        MR::setVelocityJump(pActor, 14.0f);
    }
    // It gives up on a player who is far.
    if (MR::isNearPlayer(pActor, reach + 8)) {
        MR::addVelocityMoveToDirection(pActor, toPlayer, sChasePush);
    } else if (MR::isStep(pActor, 40 + $n)) {
        pActor->setNerve(&Wander::sInstance);
    }
    pActor->mScale.y = MR::calcNerveEaseOutValue(pActor, 8, 1.0f, 0.2f);
    MR::applyVelocityDampAndGravity(pActor, 1.2f, 0.85f, 0.92f, 1.0f, 0.1f);
}
""", """
static void (*sActions[])(LiveActor*) = {$actions};
void updateBoss(LiveActor* pActor, s32 action) { sActions[action](pActor); }
"""),
}


def grow(file: Path, behaviour: Behaviour) -> int:
    """Gives the offset of a place to type, in the middle of the file."""
    text, names = file.read_text(encoding="ascii"), list[str]()
    while text.count("\n") < LINES:
        names.append(f"action{len(names) + 1}")
        text += Template(behaviour.action).substitute(n=len(names))
    text += Template(behaviour.dispatcher).substitute(actions=", ".join(names))
    file.write_text(text, encoding="ascii")
    return text.index(TYPED_AFTER, len(text) // 2) + len(TYPED_AFTER)
