// The expected values were worked out from the game's source and tables, not taken from a run of ours.
#include <QTest>

#include "plugins/srb2/actions/actions.h"
#include "room.h"
#include "support/testing.h"

#include <set>

using namespace diorama;

namespace {

/// Object 0, MT_OTHER, is 200 north and faces north. Object 1 runs the steps. The player, 2, is 100 east.
/// The first random draws are 49358, 14548 and 11746.
struct Row {
    /// Actions with their variables, all run in frame 1. The last is the one under test.
    const char* steps;
    /// Fields of object 1, or of the object before the dot. "4u" is 4 map units.
    const char* expected;
    const char* attributes = "";
    int height = 0;
};

const Row rows[] = {
    {"SetReactionTime 1 77", "reactiontime=77"},
    {"ChangeAngleAbsolute 90 90; StateRangeByAngle S_SEE S_XDEATH", "state=S_MISSILE"},
    {"StateRangeByParameter S_MELEE S_XDEATH", "state=S_MELEE"},
    {"RemoteAction MT_OTHER S_SET_NINE", "0.cusval=9 cusval=0 target=-1"},
    {"SetCustomValue 5; CusValAction S_PUSH 0", "momx=5u"},
    {"FindTarget MT_PLAYER; CheckHeight 10 S_YES", "state=S_YES", "", 10},
    {"FindTarget MT_PLAYER; CheckHeight 10 S_YES", "state=S_LAST", "", 11},
    {"FindTarget MT_PLAYER; CheckTrueRange 120 S_YES", "state=S_YES", "", 40},
    {"FindTarget MT_PLAYER; CheckTrueRange 119 S_YES", "state=S_LAST", "", 40},
    {"FindTarget MT_OTHER; CheckAmbush 0 S_YES", "state=S_YES"},
    {"CheckThingCount MT_OTHER<<16|1 200<<16|S_YES", "state=S_YES"},
    {"CheckThingCount MT_OTHER<<16|1 199<<16|S_YES", "state=S_LAST"},
    {"CheckHealth 3 S_SEE; CheckHealth 4 S_YES", "state=S_YES"},
    {"CheckFlags2 MF2_AMBUSH S_SEE; SetObjectFlags2 MF2_AMBUSH; CheckFlags2 MF2_AMBUSH S_YES", "state=S_YES"},
    {"FindTarget MT_PLAYER; RingBox; CheckRings 3 S_SEE; CheckRings 2 S_YES", "state=S_YES"},
    {"FindTarget MT_PLAYER; RingBox; RingDrain 1; RingBox; CheckTotalRings 4 S_SEE; CheckTotalRings 3 S_YES",
     "state=S_YES"},
    {"FindTarget MT_PLAYER; RingBox; FindTarget MT_OTHER; CheckTargetRings 2 S_SEE; FindTarget MT_PLAYER; "
     "CheckTargetRings 2 S_YES",
     "state=S_YES"},
    {"FindTarget MT_OTHER; CheckBuddy 0", "state=S_LAST"},
    {"FindTarget MT_OTHER; CheckBuddy 1", "state="},
    {"SetCustomValue 6; UseCusValMemo 1 0; CheckCusValMemo 7 S_SEE; CheckCusValMemo 6 S_YES", "state=S_YES"},
    {"SetCustomValue 6; UseCusValMemo 1 0; UseCusValMemo 0 5", "cusval=36 cvmem=6"},
    {"FindTarget MT_OTHER; RelayCustomValue 20 0; SetCustomValue 6; RelayCustomValue 0 3", "0.cusval=2"},
    {"RemoteAction MT_OTHER S_FIND_PLAYER; FindTarget MT_OTHER; SetTargetsTarget 0 0", "target=2"},
    {"SetObjectTypeState S_SEE 199<<16|MT_OTHER", "0.state=S_REST"},
    {"SetObjectTypeState S_SEE 200<<16|MT_OTHER", "0.state=S_SEE"},
    {"SetShadowScale 3", "shadowscale=3"},
    {"SetTranslation 2", "translation=2"},
    {"SetTranslation 2; SetTranslation -1", "translation=0"},
    {"ChangeAngleAbsolute 90 90; LinedefExecute 32700 1", "executor=-32746"},
    {"LinedefExecuteFromArg 3", "executor=41"},
    {"LinedefExecute 5; LinedefExecuteFromArg -1", "executor=5"},
    {"ForceWin", "2.exiting=1"},
    {"ShadowScream 3", "shadowscale=3 sound=4"},
    {"ChangeColorAbsolute 0 12", "color=12"},
    {"ChangeColorAbsolute 0 12; ChangeColorRelative 0 5", "color=17"},
    {"FindTarget MT_OTHER; Dye 1 8", "0.color=8 color=0"},
    {"RollAngle 90 1; RollAngle 45 0", "spriteroll=1610612736"},
    {"RollAngle 45; ChangeRollAngleRelative 90 90", "spriteroll=1610612736 rng=2320288132"},
    {"RollAngle 45; ChangeRollAngleAbsolute 90 90", "spriteroll=1073741824"},
    {"Thrust 5; MoveAbsolute 90 3", "momx=0 momy=3u"},
    {"Thrust 5; ZThrust 2; ForceStop 1", "momx=0 momz=2u"},
    {"InstaLoop 4<<16|1 6", "momx=0 momz=6u"},
    {"RemoteAction MT_OTHER S_PUSH; FindTarget MT_OTHER; KnockBack", "0.momy=-3u"},
    {"FindTarget MT_OTHER; PushAway 5; PushAway 5", "0.momy=10u"},
    {"FindTarget MT_OTHER; FocusTarget 1 1", "momx=0 momy=4u", "Speed=4*FRACUNIT"},
    {"FindTarget MT_PLAYER; SkullAttack", "momx=20u momz=314572 flags2=4194304 sound=6"},
    {"FindTarget MT_PLAYER; SkullAttack 1", "momx=-20u momz=-314572 angle=2147483648"},
    {"FindTarget MT_PLAYER; BossZoom", "momx=20u momz=314572 flags2=4194304 sound=2"},
    {"Thrust 9; DoNPCSkid S_YES", "x=0 momx=6u 3.type=MT_SPINDUST"},
    {"FindTarget MT_PLAYER; DoNPCPain", "momx=-4u momz=452198 z=1 flags=0 sound=3"},
    {"DebrisRandom 3", "spriteframe=3 rng=3564753649"},
    {"ChangeHeight 8*FRACUNIT", "height=40u"},
    {"FindTarget MT_OTHER; OverlayThink 0 5", "y=200u z=5u angle=1073741824"},
    {"FindTarget MT_OTHER; Custom3DRotate 3<<16|10 900<<16", "x=0 y=210u z=11u"},
    {"FindTarget MT_OTHER; SparkFollow", "y=204u z=-16u", "Damage=90 Speed=4*FRACUNIT"},
    {"FindTarget MT_OTHER; OrbitNights ANGLE_90", "y=232u z=16u angle=2147483648"},
    {"ChangeAngleAbsolute 180 180; LookForBetter 1", "target=2 angle=0"},
    {"SearchForPlayers 0 S_YES", "target=2 state=S_LAST"},
    {"FindTarget MT_PLAYER; FaceStabChase", "state=S_MELEE sound=2"},
    {"FindTarget MT_PLAYER; SkimChase", "x=4u movecount=8 reactiontime=1"},
    {"FindTarget MT_PLAYER; BrakChase", "state=S_MISSILE flags2=65536 rng=3564753649", "ReactionTime=0"},
    {"FindTarget MT_PLAYER; SuperFireShot MT_DOT",
     "3.z=48u 3.momx=10u 3.momz=-314572 3.flags2=262144 reactiontime=140"},
    {"FindTarget MT_PLAYER; BossFireShot MT_DOT 0", "3.y=43u 3.z=48u 3.angle=4017553056"},
    {"FindTarget MT_PLAYER; BrakFireShot MT_DOT", "3.x=64u 3.y=-32u 3.z=144u 3.angle=496624608"},
    {"FindTarget MT_PLAYER; SplitShot 100 20<<16|MT_DOT", "3.z=20u 3.angle=536870912 4.angle=3758096384"},
    {"MultiShotDist MT_DOT<<16|2", "5.type=MT_DOT 6.type= reactiontime=140"},
    {"FindTarget MT_PLAYER; Thrust 5; SetObjectFlags MF_MISSILE 2; MissileSplit MT_DOT 90",
     "3.angle=1073741850 3.momy=10u 3.target=2"},
    {"FindTarget MT_PLAYER; LobShot MT_DOT 8<<16|20", "3.z=8u 3.momx=5u 3.momz=5u"},
    {"FindTarget MT_PLAYER; BrakLobShot MT_DOT 1<<16", "3.momx=327672 3.momz=327672"},
    {"NapalmScatter 4<<16|MT_DOT 11<<16|110", "3.momx=10u 4.momy=10u 4.momz=163840 7.type="},
    {"TurretFire MT_DOT", "flags2=131072 target=2 rng=2320288132"},
    {"TurretFire MT_DOT 100", "flags2=0 target=2"},
    {"SuperTurretFire MT_DOT", "flags2=393216"},
    {"SuperTurretFire MT_DOT; TurretStop", "flags2=0 sound=6"},
    {"FindTarget MT_PLAYER; VileTarget MT_DOT", "tracer=3 3.x=124u 3.target=1 3.tracer=2"},
    {"FindTarget MT_OTHER; FindTracer MT_PLAYER; VileFire 7 2<<16|MT_DOT",
     "x=124u sound=7 3.x=62u 3.y=100u 3.z=20u"},
    {"FindTarget MT_PLAYER; VileAttack 0 MT_DOT", "2.hurt=0 sound=243 3.x=100u"},
    {"RingExplode",
     "2.hurt=0 sound=195 flags2=16384 258.type=MT_NIGHTSPARKLE 259.type=", "PainChance=150*FRACUNIT"},
    {"SpawnParticleRelative 5<<16|6 7<<16|S_YES", "3.type=MT_PARTICLE 3.x=5u 3.y=6u 3.state=S_YES"},
    {"FindTarget MT_PLAYER; SpawnFreshCopy", "3.type=MT_SUBJECT 3.target=2 3.sound=1"},
    {"FadeOverlay", "tracer=3 3.fuse=14 3.flags2=16777216"},
    {"ConnectToGround MT_DOT", "3.z=0 5.z=16u 6.type= z=24u 3.angle=536870912", "", 20},
    {"FlameParticle", "3.z=28u 3.momz=2u rng=239468241", "PainChance=MT_DOT"},
    {"Shockwave MT_DOT 4", "3.state=S_YES 4.state=S_DOT 4.momy=10u 4.fuse=12 sound=5"},
    {"OldRingExplode MT_DOT", "3.momx=20u 19.momz=-20u 35.momz=20u 36.momz=-20u 36.fuse=7"},
    {"StatueBurst MT_DOT S_YES", "3.state=S_YES 4.x=-8u 4.z=4u 11.z=20u 11.momz=8u sound=457",
     "RaiseState=MT_DOT"},
    {"WhoCaresIfYourSonIsABee MT_DOT<<16|3 10<<16|5", "3.x=10u 3.z=5u 3.momz=3u 3.tracer=1"},
    {"ParentTriesToSleep S_YES", "reactiontime=1 sound=6 state=S_LAST", "ReactionTime=0"},
    {"FindTracer MT_OTHER; CryingToMomma", "0.extravalue1=1 flags=134217744"},
    {"FindTarget MT_PLAYER; MonitorPop", "health=0 3.type=MT_EXPLODE 4.z=13u 4.target=2 sound=4",
     "Damage=MT_DOT"},
    {"MonitorPop", "4.type=MT_ARMAGEDDON_ICON", "Damage=MT_UNKNOWN"},
    {"GoldMonitorRestore; GoldMonitorPop", "flags=512 3.z=14u", "Damage=MT_DOT"},
    {"GoldMonitorRestore", "flags=262660 health=1"},
    {"GoldMonitorSparkle", "3.y=16u 3.momz=2u 5.momz=3u"},
    {"FindTarget MT_PLAYER; RingBox", "2.rings=2 2.sound=1"},
    {"FindTarget MT_PLAYER; AwardScore", "2.score=2 2.sound=1"},
    {"FindTarget MT_PLAYER; RingBox; RingBox; RingDrain 3", "2.rings=1"},
    {"FindTarget MT_PLAYER; ExtraLife", "2.lives=4"},
    {"FindTarget MT_PLAYER; EggmanBox", "2.hurt=0"},
    {"SpikeRetract 1; SpikeRetract 0", "flags=134218240"},
    {"SetSolidSteam", "flags=513 sound=3 momz=1"},
    {"SetSolidSteam; UnsetSolidSteam", "flags=4608"},
    {"FlickySpawn 1<<16|MT_DOT", "sound=4 3.momz=8u 3.movedir=1 3.fuse=618 3.target=2"},
    {"FlickySpawn", "3.type=MT_FLICKY_11"},
    {"FlickyCenter MT_DOT", "tracer=3 3.target=1 3.fuse=1u extravalue1=384u x=100u"},
    {"FlickyAim", "target=2 angle=835132529"},
    {"FlickyFly 4*FRACUNIT 32*FRACUNIT", "momz=185360"},
    {"FlickySoar 4*FRACUNIT 32*FRACUNIT", "momz=117140"},
    {"FlickyCoast", "flags=0 state=S_WAIT"},
    {"FlickyHop 3*FRACUNIT 2*FRACUNIT", "momz=3u momx=2u"},
    {"FlickyFlounder 3*FRACUNIT 2*FRACUNIT", "momz=6u rng=239468241"},
    {"FlickyCheck S_YES S_SEE", "state=S_SEE"},
    {"FlickyCheck S_YES", "state=S_YES"},
    {"FindTarget MT_PLAYER; FlickyHeightCheck S_YES", "state=S_YES"},
    {"FindTarget MT_PLAYER; FlickyHeightCheck S_YES", "state=S_LAST", "", 100},
    {"ZThrust -5; FlickyFlutter", "momz=-32768"},
    {"FindTarget MT_PLAYER; BuzzFly 7 5", "momx=4u sound=7 threshold=5 reactiontime=1", "Speed=4*FRACUNIT"},
    {"FindTarget MT_PLAYER; JetChase", "momx=1u momz=32768 reactiontime=1", "Speed=4*FRACUNIT"},
    {"FindTarget MT_PLAYER; JetbThink", "3.z=68u reactiontime=35 momz=-32768",
     "ReactionTime=0 Radius=40*FRACUNIT RaiseState=MT_DOT", 100},
    {"JetgThink", "z=32u target=2"},
    {"FindTarget MT_PLAYER; FindTracer MT_PLAYER; DetonChase", "momx=27u reactiontime=-42 sound=99",
     "PainChance=3000 ReactionTime=1"},
    {"FishJump", "momz=11u state=S_SEE"},
    {"JetJawRoam", "momx=1u reactiontime=1 state=S_SEE"},
    {"FindTarget MT_PLAYER; JetJawChomp", "x=4u movecount=8 reactiontime=2"},
    {"SnailerThink", "target=2 3.type=MT_ROCKET 3.momx=20u 3.momz=-209715"},
    {"Thrust 5; PointyThink", "momx=0 target=2"},
    {"FindTarget MT_PLAYER; CrawlaCommanderThink", "momx=2u momz=1u angle=139264 reactiontime=1"},
    {"SharpChase", "threshold=12 state=S_MISSILE sound=2", "ReactionTime=0 PainChance=12"},
    {"FindTarget MT_PLAYER; BuzzFly 7 5; SharpSpin 0 ANGLE_90", "momx=262148 angle=1073741824 threshold=4"},
    {"Thrust 8; SharpDecel", "momx=4u state=S_LAST"},
    {"CrushstaceanWalk", "y=-4u reactiontime=0 state=S_LAST"},
    {"FindTarget MT_PLAYER; FindTracer MT_OTHER; CrushstaceanPunch", "0.state=S_MISSILE 0.angle=0 sound=2"},
    {"FindTracer MT_OTHER; CrushclawAim 10 5", "x=10u y=200u z=5u"},
    {"RemoteAction MT_OTHER S_FIND_PLAYER; FindTracer MT_OTHER; CrushclawLaunch",
     "x=32u target=3 4.x=419430 sound=6", "RaiseState=MT_DOT"},
    {"GuardChase", "threshold=42 state=S_PAIN flags=517"},
    {"FindTarget MT_OTHER; EggShield", "y=201u angle=1073741824"},
    {"FindTarget MT_OTHER; UnidusBall", "y=200u z=8u angle=134217728"},
    {"FindTarget MT_PLAYER; HoodThink", "state=S_RAISE sound=2"},
    {"FindTarget MT_PLAYER; HoodFire MT_DOT", "3.momx=10u 3.momz=58983"},
    {"Thrust 5; HoodFall", "momx=0 state=S_SEE"},
    {"ArrowBonks", "angle=2147483648 momx=6u momz=8u z=1 flags=2097152"},
    {"FindTarget MT_PLAYER; FaceStabRev 20 S_YES", "x=-2u reactiontime=1 3.type=MT_PARTICLE"},
    {"FindTarget MT_PLAYER; FaceStabHurl 0 S_YES", "x=4u extravalue1=1 3.type=MT_FACESTABBERSPEAR"},
    {"PrepareRepeat 6; FaceStabMiss 0 S_YES", "x=6u extravalue1=1"},
};

/// The conformance cases compare these with the real game.
const char* const recordedActions =
    "Chase Look Repeat Pain PlaySound CapeChase FaceTarget ZThrust BossScream PlayActiveSound GhostMe "
    "SetObjectFlags ScoreRise Scream SpawnObjectRelative Thrust BossDeath InfoState PlayAttackSound "
    "PrepareRepeat Fall TrapShot RandomState Explode SetRandomTics SetFuse SetScale SmokeTrailer BunnyHop "
    "ChangeAngleRelative FireShot JetgShoot MoveRelative RandomStateRange SetObjectFlags2 CheckRandom "
    "DropMine DualAction FindTarget ModuloToState RemoteDamage RotateSpikeBall SetTics AttractChase "
    "ChangeAngleAbsolute CheckCustomValue CheckRange FaceTracer FindTracer HomingChase MultiShot "
    "PlaySeeSound SetCustomValue SetObjectState ShootBullet SpawnObjectAbsolute";

const char* const commonSoc = R"(
Object MT_OTHER
MapThingNum = 3000
SpawnState = S_REST
MissileState = S_MISSILE
Height = 48*FRACUNIT
Flags = MF_NOGRAVITY

Object MT_DOT
SpawnState = S_DOT
SeeSound = 5
PainChance = 12
Speed = 10*FRACUNIT
Radius = 4*FRACUNIT
Height = 8*FRACUNIT
Flags = MF_NOTHINK|MF_NOBLOCKMAP

Object MT_SUBJECT
MapThingNum = 3001
SpawnState = S_WAIT
SeeState = S_SEE
MeleeState = S_MELEE
MissileState = S_MISSILE
PainState = S_PAIN
RaiseState = S_RAISE
SeeSound = 1
AttackSound = 2
PainSound = 3
DeathSound = 4
ActiveSound = 6
SpawnHealth = 4
ReactionTime = 2
Speed = 4
Radius = 16*FRACUNIT
Height = 32*FRACUNIT
Flags = MF_NOGRAVITY
)";

QStringList stepsOf(const Row& row) {
    return QString(row.steps).split("; ");
}

std::string testedAction(const Row& row) {
    return "A_" + stepsOf(row).last().section(' ', 0, 0).toStdString();
}

std::string socFor(const Row& row) {
    std::string slots = "Freeslot\nMT_OTHER\nMT_DOT\nMT_SUBJECT\n";
    std::string states;
    const auto addState = [&](const std::string& name, int tics, const std::string& next,
                              const QString& call = {}) {
        const auto words = call.split(' ');
        slots += name + "\n";
        states += fmt::format("\nState {}\nDuration = {}\nNext = {}\n", name, tics, next);
        if (!call.isEmpty())
            states += fmt::format("Action = A_{}\nVar1 = {}\nVar2 = {}\n", words[0].toStdString(),
                                  words.value(1, "0").toStdString(), words.value(2, "0").toStdString());
    };
    for (const auto* name :
         {"S_SEE", "S_MELEE", "S_MISSILE", "S_XDEATH", "S_PAIN", "S_RAISE", "S_YES", "S_REST", "S_DOT"})
        addState(name, -1, "S_YES");
    addState("S_SET_NINE", -1, "S_REST", "SetCustomValue 9");
    addState("S_PUSH", -1, "S_REST", "Thrust 3 1");
    addState("S_FIND_PLAYER", -1, "S_REST", "FindTarget MT_PLAYER");
    // The two hidden tics and frame 1.
    addState("S_WAIT", 3, "S_STEP0");
    const auto steps = stepsOf(row);
    for (int step = 0; step + 1 < steps.size(); ++step)
        addState(fmt::format("S_STEP{}", step), 0, fmt::format("S_STEP{}", step + 1), steps[step]);
    addState(fmt::format("S_STEP{}", steps.size() - 1), 0, "S_LAST");
    addState("S_LAST", -1, "S_REST", steps.last());
    return slots + commonSoc + QString(row.attributes).replace(' ', '\n').replace("=", " = ").toStdString() +
           "\n" + states;
}

} // namespace

class ActionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void doesWhatTheGameDoes_data() {
        QTest::addColumn<int>("index");
        int index = 0;
        for (const auto& row : rows) {
            QTest::addRow("%d %s", index, testedAction(row).c_str()) << index;
            ++index;
        }
    }
    void doesWhatTheGameDoes() {
        QFETCH(int, index);
        const auto& row = rows[index];
        test::Room room;
        room.add(3000, 0, 200, "angle = 90;");
        room.add(3001, 0, 0, fmt::format("height = {}; arg3 = 41;", row.height));
        room.add(1, 100, 0);
        COMPARE_TEXT(room.play(socFor(row)), "");
        for (const auto& check : QString(row.expected).split(' ')) {
            const auto path = check.section('=', 0, 0);
            const auto value = check.section('=', 1);
            const auto object = path.contains('.') ? path.section('.', 0, 0).toUInt() : 1;
            const auto wanted =
                value.endsWith('u') ? QString::number(value.chopped(1).toInt() * 65536) : value;
            QCOMPARE(path + '=' + room.field(object, path.section('.', -1).toStdString()).c_str(),
                     path + '=' + wanted);
        }
    }

    void everyActionThatRunsIsTested() {
        std::set<std::string> tested;
        for (const auto& name : QString(recordedActions).split(' '))
            tested.insert("A_" + name.toStdString());
        QCOMPARE(tested.size(), 56u);
        for (const auto& row : rows)
            tested.insert(testedAction(row));
        for (const auto name : srb2::runningActions())
            QVERIFY2(tested.erase(std::string(name)), name.data());
        QVERIFY2(tested.empty(), tested.empty() ? "" : tested.begin()->c_str());
    }
};

QTEST_APPLESS_MAIN(ActionsTest)
#include "actions_test.moc"
