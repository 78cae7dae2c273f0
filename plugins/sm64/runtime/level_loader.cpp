#include "plugins/sm64/runtime/level_loader.h"

#include "core/play/halt.h"
#include "plugins/sm64/checkout/stand_ins.h"
#include "plugins/sm64/player/player.h"
#include "plugins/sm64/runtime/flags.h"
#include "plugins/sm64/runtime/level_script.h"
#include "plugins/sm64/runtime/pool.h"
#include "plugins/sm64/source/tables.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <algorithm>
#include <ranges>

namespace diorama::sm64 {
namespace {

constexpr int firstMacroPreset = 31;
constexpr std::int16_t respawnInWord = 1;
constexpr std::int16_t respawnInHalf = 2;
/// Of `oCustom`: `oMacroUnk108` and the two after it.
constexpr std::size_t firstSpecialNumber = 5;

bool staysGone(std::uint32_t parameter) {
    return static_cast<std::uint8_t>(parameter >> 8) == bits::dontRespawn;
}

/// From 256ths of a turn. One short of a quarter turn counts as the quarter turn.
Angle tableYaw(int yaw) {
    return narrowed(((yaw & 0x3F) == 0x3F ? yaw + 1 : yaw) * 0x100);
}

class Loader {
public:
    explicit Loader(Host& host) : host_(host), build_(host.build) {}

    void run() try {
        auto plan = runLevelScript(build_, host_.memory);
        const auto& area = chooseArea(plan);
        const auto start = plan.mario.position;
        host_.ram.currAreaIndex = areaIndex_; // NOLINT(bugprone-signed-char-misuse)
        host_.ram.currActNum = static_cast<std::int16_t>(build_.settings.act);
        if (build_.facts->isOfCheckout())
            enterLevel(host_);
        auto& dummy = host_.ram.macroObjectDefaultParent.header.gfx;
        dummy.areaIndex = dummy.activeAreaIndex = areaIndex_;

        const auto blocks = build_.blocks.find(areaIndex_);
        const bool hasBlocks = blocks != build_.blocks.end();
        // The game loads macro objects as a part of the terrain.
        if (area.collision != 0 || hasBlocks) {
            at_ = area.collision;
            loadLevelCollision(host_, area.collision, area.rooms,
                               hasBlocks ? blocks->second : std::span<const Triangle>(),
                               [this](c::Address count) { return placeSpecialObjects(count); });
            if (area.macroObjects != 0)
                placeMacroObjects(area.macroObjects);
        }
        for (const auto& spawn : area.objects | std::views::reverse)
            if (!staysGone(spawn.parameter))
                place(spawn);
        if (areaIndex_ != plan.startArea)
            enterByWarp(plan.mario, area);
        placeMario(plan.mario);
        if (build_.facts->isOfCheckout() && !build_.settings.standInPlayer)
            settlePuppet(host_, toFloats(start));
    } catch (const c::Fault& fault) {
        auto halt = Halt::at(build_.spanAt(at_), fault.what());
        if (const auto* placement = build_.placementAt(at_))
            halt.error->placement = placement->id;
        throw std::move(halt);
    }

private:
    const AreaPlan& chooseArea(LevelPlan& plan) {
        if (plan.areas.empty() && !plan.startArea)
            plan.areas[build_.settings.area.value_or(1)];
        const auto start = plan.startArea ? *plan.startArea : plan.areas.begin()->first;
        const auto index = build_.settings.area.value_or(start);
        const auto area = plan.areas.find(index);
        if (area == plan.areas.end())
            throw Halt::at(index == start ? build_.spanAt(plan.mario.placedBy) : plan.entry,
                           fmt::format("the level has no area {}", index));
        areaIndex_ = static_cast<std::int8_t>(index);
        return area->second;
    }

    /// The game enters such an area through a warp. A checkout's puppet keeps the place and the yaw of
    /// `MARIO_POS`, as in the recordings, unless it has no floor.
    void enterByWarp(Spawn& mario, const AreaPlan& area) const {
        const auto warp = std::ranges::find_if(area.objects, [&](const Spawn& spawn) {
            return build_.scripts.nameAt(spawn.behavior).ends_with("Warp");
        });
        const bool isRecorded = build_.facts->isOfCheckout() && !build_.settings.standInPlayer;
        mario.placedBy = 0;
        if (warp == area.objects.end() || (isRecorded && findFloor(host_, toFloats(mario.position)).surface))
            return;
        mario.position = warp->position;
        if (!isRecorded)
            mario.angles = {0, warp->angles[1], 0};
    }

    c::Address scriptNamed(const std::string& name) const {
        const auto* script = build_.scripts.named(name);
        if (!script)
            throw c::Fault(fmt::format("the behaviour '{}' is not defined in any source file", name));
        return script->address;
    }

    Object& create(const Spawn& spawn) {
        at_ = spawn.placedBy;
        auto& object = spawnObject(host_, host_.pointerTo(host_.ram.macroObjectDefaultParent), spawn.model,
                                   spawn.behavior);
        host_.world.pool.slots[slotAt(host_.pointerTo(object))].placedBy = spawn.placedBy;
        object.oPosX = spawn.position[0];
        object.oPosY = spawn.position[1];
        object.oPosZ = spawn.position[2];
        object.oMoveAnglePitch = object.oFaceAnglePitch = spawn.angles[0];
        object.oMoveAngleYaw = object.oFaceAngleYaw = spawn.angles[1];
        object.oMoveAngleRoll = object.oFaceAngleRoll = spawn.angles[2];
        object.oBhvParams = static_cast<std::int32_t>(spawn.parameter);
        return object;
    }

    /// The game writes the respawn byte back into its copy of the level; this is ours.
    SpawnInfo& adopt(Object& object, const Spawn& spawn, std::int16_t respawnType) {
        const auto self = host_.pointerTo(object);
        auto& info = host_.ram.spawnInfos[slotAt(self)];
        info = {spawn.position,
                spawn.angles,
                areaIndex_,
                areaIndex_,
                spawn.parameter,
                spawn.behavior,
                object.header.gfx.sharedChild};
        object.parentObj = self;
        object.oBhvParams2ndByte = object.oBhvParams >> 16 & 0xFF;
        object.respawnInfoType = respawnType;
        object.respawnInfo = host_.pointerTo(info.behaviorArg).address;
        return info;
    }

    Object& place(const Spawn& spawn) {
        auto& object = create(spawn);
        auto& graphics = object.header.gfx;
        graphics.unk4C = host_.pointerTo(adopt(object, spawn, respawnInWord));
        graphics.pos = {object.oPosX, object.oPosY, object.oPosZ};
        graphics.angle = spawn.angles;
        return object;
    }

    void placeMario(Spawn spawn) {
        at_ = spawn.placedBy;
        if ((spawn.parameter & 1) == 0)
            throw c::Fault("the parameter of MARIO must have its lowest bit set, or the game has no player");
        spawn.behavior = spawn.behavior != 0 ? spawn.behavior : scriptNamed("bhvMario");
        auto& object = place(spawn);
        object.header.gfx.activeAreaIndex = -1;
        host_.ram.marioObject = host_.ram.currentObject = host_.pointerTo(object);
        host_.ram.mario.spawnInfo = object.header.gfx.unk4C;
        startPlayer(host_, build_.settings.standInPlayer);
    }

    std::int16_t take(c::Address& cursor) const {
        const auto* table = build_.compiled.arrayAt(at_);
        if (table && cursor >= table->address + table->bytes)
            throw c::Fault("the table ends too soon, or lacks the command that ends it");
        return host_.memory.peek<std::int16_t>(std::exchange(cursor, cursor + 2));
    }
    Vec3s takeVector(c::Address& cursor) const { return {take(cursor), take(cursor), take(cursor)}; }

    const Preset& presetOf(const std::vector<Preset>& presets, int value) const {
        const auto* preset = findPreset(presets, value);
        if (!preset)
            throw c::Fault(fmt::format("there is no preset {}", value));
        return *preset;
    }

    void placeMacroObjects(c::Address cursor) {
        at_ = cursor;
        for (;;) {
            const auto row = cursor;
            const int head = take(cursor);
            const int number = (head & 0x1FF) - firstMacroPreset;
            if (head == -1 || number < 0)
                return;
            at_ = row;
            const auto& preset = presetOf(build_.facts->macroPresets, number);
            const auto position = takeVector(cursor);
            auto written = static_cast<std::uint16_t>(take(cursor));
            if (preset.param != 0)
                written = static_cast<std::uint16_t>((written & 0xFF00) | (preset.param & 0xFF));
            if (staysGone(written))
                continue;
            const Spawn spawn{row,
                              scriptNamed(preset.behavior),
                              (written & 0xFFU) << 16 | (written & 0xFF00U),
                              static_cast<std::uint8_t>(preset.model),
                              position,
                              {0, tableYaw((head >> 9 & 0x7F) * 2), 0}};
            auto& object = create(spawn);
            adopt(object, spawn, respawnInHalf).behaviorArg = written;
            object.oUnusedBhvParams = static_cast<std::int16_t>(written);
        }
    }

    c::Address placeSpecialObjects(c::Address cursor) {
        const auto collision = std::exchange(at_, cursor);
        for (int left = take(cursor); left > 0; --left)
            placeSpecialObject(cursor);
        at_ = collision;
        return cursor;
    }

    void placeSpecialObject(c::Address& cursor) {
        const auto row = cursor;
        const auto number = take(cursor) & 0xFF;
        at_ = row;
        const auto& preset = presetOf(build_.facts->specialPresets, number);
        Spawn spawn{.placedBy = row,
                    .model = static_cast<std::uint8_t>(preset.model),
                    .position = takeVector(cursor)};
        Vec3s extra{};
        for (int index = 0; index < preset.extraValues(); ++index)
            extra.at(index) = take(cursor);
        if (preset.behavior.empty())
            return;
        const bool hasNumbers = preset.layout == 3;
        spawn.behavior = scriptNamed(preset.behavior);
        spawn.angles[1] = hasNumbers ? Angle{0} : tableYaw(extra[0]);
        spawn.parameter = preset.layout == 2   ? static_cast<std::uint32_t>(extra[1]) << 16
                          : preset.layout == 4 ? static_cast<std::uint32_t>(preset.param) << 24
                                               : 0;
        auto& object = create(spawn);
        for (std::size_t index = 0; hasNumbers && index < extra.size(); ++index)
            object.oCustom[firstSpecialNumber + index] =
                std::bit_cast<std::uint32_t>(static_cast<float>(extra[index]));
    }

    Host& host_;
    const Build& build_;
    std::int8_t areaIndex_ = 0;
    /// What is being loaded, for messages.
    c::Address at_ = 0;
};

} // namespace

void loadLevel(Host& host) {
    Loader(host).run();
}

} // namespace diorama::sm64
