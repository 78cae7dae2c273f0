#include "plugins/sm64/runtime/survey.h"

#include "plugins/sm64/runtime/looks.h"
#include "plugins/sm64/runtime/pool.h"
#include "plugins/sm64/runtime/update.h"
#include "plugins/sm64/types/object_types.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// Many behaviours set their hitbox in their loop, and their scale a frame before that.
constexpr int watchedFrames = 2;
/// From Mario: out of reach of most hitboxes, but near enough to wake what waits for him.
constexpr float probeDistance = 400;

struct Sighting {
    SlotState state;
    Look look;
    float drawingDistance = 0;
};

/// False unless the diagnostic says that an object has stopped.
bool markStopped(std::vector<ObjectType>& types, const Diagnostic& diagnostic) {
    const auto at = diagnostic.message.find(stopsRunning);
    const auto type = std::ranges::find(types, diagnostic.message.substr(0, at), &ObjectType::key);
    if (at == std::string::npos || type == types.end())
        return false;
    if (type->whyNotRunning.empty()) {
        type->whyNotRunning = diagnostic.message.substr(at + stopsRunning.size());
        type->whereStopped = diagnostic.span;
    }
    return true;
}

class Surveyor {
public:
    Surveyor(const Game& game, Observer& observer)
        : game_(game), build_(game.build()), observer_(observer), quiet_{.stop = observer.stop} {}

    Survey run() {
        game_.start(arena_);
        Survey survey{.complete = true};
        game_.change(arena_, quiet_, [&](Host& host) {
            for (const auto& script : build_.scripts.all())
                survey.types.push_back(describeType(build_, host.memory, script));
        });
        const auto marioId = worldOf(arena_).pool.created - 1;
        const auto opening = arena_.snapshot();
        const auto sightings = watch();
        for (const auto& diagnostic : quiet_.diagnostics.all())
            if (diagnostic.severity == Severity::Error || markStopped(survey.types, diagnostic))
                observer_.diagnostics.add(diagnostic);

        std::map<c::Address, const Look*> byScript;
        for (const auto& [id, sighting] : sightings) {
            if (!sighting.state.wasUpdated)
                continue;
            byScript.try_emplace(sighting.state.script, &sighting.look);
            if (const auto* placement = build_.placementAt(sighting.state.placedBy)) {
                auto& look = survey.looks[placement->id] = sighting.look;
                const Vec3 reach(sighting.drawingDistance);
                look.shapes.push_back(
                    {"Drawing distance", ShapeKind::Sphere, ShapeRole::Activation, {-reach, reach}});
            }
        }
        for (std::size_t index = 0; index < survey.types.size() && !quiet_.stop.stop_requested(); ++index) {
            const auto script = build_.scripts.all()[index].address;
            const auto seen = byScript.find(script);
            survey.types[index].look = seen != byScript.end() ? *seen->second : probe(opening, script);
        }
        if (const auto mario = sightings.find(marioId); mario != sightings.end())
            survey.player = mario->second.look;
        for (const auto& diagnostic : quiet_.diagnostics.all())
            markStopped(survey.types, diagnostic);
        if (build_.facts->isOfCheckout()) {
            std::ranges::move(describeUnreachedTypes(build_), std::back_inserter(survey.types));
            addUsualModels(build_, survey.types);
            sortByCategory(survey.types);
        }
        survey.types.push_back(waterBoxType());
        makeTitlesUnique(survey.types);
        return survey;
    }

private:
    /// The last look of each object, even of one that died in its first frame.
    std::map<ObjectId, Sighting> watch() {
        const auto& world = worldOf(arena_);
        std::map<ObjectId, Sighting> sightings;
        bool goesOn = true;
        for (int frame = 0; frame < watchedFrames && goesOn; ++frame) {
            goesOn = game_.step(arena_, {}, quiet_) == Stop::EndOfFrame;
            const auto memory = game_.memoryOf(arena_);
            for (Slot slot = 0; slot < poolSize; ++slot) {
                const auto& state = world.pool.slots[slot];
                if (state.live || (state.wasUpdated && !sightings.contains(state.id)))
                    sightings[state.id] = {state, lookOf(build_, world, memory, slot),
                                           memory.view(objectPool + slot).oDrawingDistance};
            }
        }
        return sightings;
    }

    Look probe(const Arena::Snapshot& opening, c::Address script) {
        arena_.restore(opening);
        const auto id = worldOf(arena_).pool.created;
        const bool wasMade = game_.change(arena_, quiet_, [&](Host& host) {
            for (const auto slot : liveSlots(host.world))
                if (objectPool + slot != host.ram.marioObject)
                    unloadObject(host, slot);
            const auto& mario = host.object(host.ram.marioObject);
            auto& object = spawnObject(host, host.ram.marioObject, 0, script);
            object.oPosX = mario.oPosX;
            object.oPosY = mario.oPosY;
            object.oPosZ = mario.oPosZ + probeDistance;
        });
        return wasMade ? watch()[id].look : Look();
    }

    const Game& game_;
    const Build& build_;
    Observer& observer_;
    Observer quiet_;
    Arena arena_;
};

} // namespace

Survey surveyGame(const Game& game, Observer& observer) {
    return Surveyor(game, observer).run();
}

} // namespace diorama::sm64
