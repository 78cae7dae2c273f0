#include "plugins/opensnes/runtime/survey.h"

#include "plugins/opensnes/runtime/camera.h"
#include "plugins/opensnes/runtime/pool.h"
#include "plugins/opensnes/types/object_types.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

/// A game that has updated no object by then is taken to be on a title screen, and gets START and A.
constexpr std::uint32_t patientFrames = 60;
constexpr std::uint32_t mostOpeningFrames = 600;
constexpr std::uint32_t startAndA = 1 << 8 | 1 << 3;
/// Enough for a sprite that blinks, or whose tiles arrive late.
constexpr int watchedFrames = 6;

bool hasSize(const Look& look) {
    return std::ranges::any_of(look.shapes,
                               [](const Shape& shape) { return shape.bounds.size() != Vec3(0); });
}

/// Each object's box as its first update left it, and the first sprites that it drew.
class Sightings {
public:
    struct Sighting {
        SlotState state;
        Look look;
    };

    void watch(const Game& game, const Arena& arena) {
        const auto& world = worldOf(arena);
        for (const auto slot : liveSlots(world)) {
            const auto& state = world.pool.slots[slot];
            auto& known = byId_[state.id];
            if (known.state.wasUpdated && !known.look.sprites.empty())
                continue;
            auto look = game.lookOf(arena, slot);
            if (known.state.wasUpdated)
                look.shapes = std::move(known.look.shapes);
            known = {state, std::move(look)};
        }
    }
    const std::map<ObjectId, Sighting>& all() const { return byId_; }

private:
    std::map<ObjectId, Sighting> byId_;
};

/// Adds an object to the look of whatever made it.
void addTo(Look& whole, const Sightings::Sighting& part) {
    const Vec3 offset(part.state.restX, part.state.restY, 0);
    for (const auto& shape : part.look.shapes)
        whole.shapes.emplace_back(shape).bounds = shape.bounds.movedBy(offset);
    for (const auto& sprite : part.look.sprites)
        whole.sprites.emplace_back(sprite).corner += Vec2(offset);
}

class Surveyor {
public:
    Surveyor(const Game& game, Observer& observer)
        : game_(game), observer_(observer), quiet_{.stop = observer.stop} {}

    Survey run() {
        game_.start(arena_);
        bool goesOn = playOpening(game_, arena_, quiet_);
        const auto opening = arena_.snapshot();
        const bool canSpawn = goesOn && !worldOf(arena_).isSettingUp;
        Survey survey{.complete = !worldOf(arena_).isSettingUp || registersOnlyConstants(game_.build()),
                      .cameraShapes = cameraShapes(game_.memoryOf(arena_).view(engineRam))};
        Sightings sightings;
        sightings.watch(game_, arena_);
        for (int frame = 0; frame < watchedFrames && goesOn; ++frame) {
            goesOn = step();
            sightings.watch(game_, arena_);
        }
        reportFaults();
        survey.types = describeTypes(game_.build(), worldOf(arena_));
        addLooks(survey, sightings, canSpawn ? &opening : nullptr);
        return survey;
    }

private:
    bool step() { return game_.step(arena_, {}, quiet_) == Stop::EndOfFrame; }

    void reportFaults() {
        for (const auto& diagnostic : quiet_.diagnostics.all())
            if (diagnostic.severity == Severity::Error)
                observer_.diagnostics.add(diagnostic);
    }

    void addLooks(Survey& survey, const Sightings& sightings, const Arena::Snapshot* opening) {
        std::map<int, Look> byRow;
        std::map<int, int> rowTypes;
        for (const auto& [id, sighting] : sightings.all()) {
            if (sighting.state.row < 0)
                continue;
            addTo(byRow[sighting.state.row], sighting);
            rowTypes.try_emplace(sighting.state.row, sighting.state.list);
        }
        for (auto& type : survey.types) {
            const int number = std::stoi(type.key);
            for (const auto& [row, look] : byRow)
                if (rowTypes[row] == number && type.look.sprites.empty())
                    type.look = look;
            if (type.look.sprites.empty() && opening)
                if (auto look = probe(*opening, word(number)); !look.shapes.empty())
                    type.look = std::move(look);
        }
        for (auto& [row, look] : byRow) {
            const auto placement = game_.build().placementOf(row);
            const auto* type = survey.findType(std::to_string(rowTypes[row]));
            // One that is far from the camera has neither been updated nor drawn.
            if (type && look.sprites.empty())
                look.sprites = type->look.sprites;
            if (type && !hasSize(look) && hasSize(type->look))
                look.shapes = type->look.shapes;
            if (placement)
                survey.looks[*placement] = std::move(look);
        }
    }

    /// Makes one in view. A second place is tried in case the first put it on the player, or in a trap.
    Look probe(const Arena::Snapshot& opening, Word type) {
        Look best;
        for (const int across : {screenWidth * 3 / 4, screenWidth / 4}) {
            arena_.restore(opening);
            const auto& ram = game_.memoryOf(arena_).view(engineRam);
            const auto x = word(ram.cameraX + across);
            auto look =
                spawnAndWatch({x, word(ram.cameraY + screenHeight / 4), type, word(x - 32), word(x + 32)});
            if (!look.sprites.empty())
                return look;
            if (!hasSize(best))
                best = std::move(look);
        }
        return best;
    }

    Look spawnAndWatch(const TableEntry& entry) {
        const auto& world = worldOf(arena_);
        const auto first = world.pool.created;
        if (world.types[entry[2]].init == 0 || !game_.spawn(arena_, entry, quiet_))
            return {};
        std::map<ObjectId, Record> spawned;
        for (const auto slot : liveSlots(world))
            if (world.pool.slots[slot].id >= first)
                spawned[world.pool.slots[slot].id] = storedRecord(world, game_.memoryOf(arena_), slot);
        Sightings sightings;
        sightings.watch(game_, arena_);
        for (int frame = 0; frame < watchedFrames && step(); ++frame)
            sightings.watch(game_, arena_);
        Look look;
        for (const auto& [id, record] : spawned) {
            auto sighting = sightings.all().at(id);
            sighting.state.restX = static_cast<std::int16_t>(record.xpos.pixel() - entry[0]);
            sighting.state.restY = static_cast<std::int16_t>(record.ypos.pixel() - entry[1]);
            addTo(look, sighting);
        }
        return look;
    }

    const Game& game_;
    Observer& observer_;
    Observer quiet_;
    Arena arena_;
};

} // namespace

bool playOpening(const Game& game, Arena& arena, Observer& observer) {
    for (std::uint32_t frame = 0; frame < mostOpeningFrames && worldOf(arena).isSettingUp; ++frame)
        if (game.step(arena, {frame >= patientFrames && frame % 8 == 0 ? startAndA : 0}, observer) !=
            Stop::EndOfFrame)
            return false;
    return true;
}

Survey surveyGame(const Game& game, Observer& observer) {
    return Surveyor(game, observer).run();
}

} // namespace diorama::opensnes
