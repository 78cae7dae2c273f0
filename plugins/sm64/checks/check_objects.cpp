#include "plugins/sm64/checks/checks.h"

#include "core/level/added_fields.h"
#include "core/level/blame.h"
#include "core/level/validate.h"
#include "core/level/values.h"
#include "plugins/sm64/files/placements.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr int poolSize = 240;
constexpr std::int64_t neverRespawns = 0xFF;

bool takesSlot(const Entry& entry, const Placement& placement) {
    const auto* preset = entry.preset;
    return entry.kind != EntryKind::Water && entry.kind != EntryKind::Start &&
           (!preset || !preset->behavior.empty()) && integerField(placement, "bhvParam3", 0) != neverRespawns;
}

void checkPool(const Level& level, std::size_t area, Diagnostics& diagnostics) {
    const auto& layout = readingOf(level).layout;
    for (int act = 0; act < 6; ++act) {
        std::vector<const Placement*> present;
        for (std::size_t at = 0; at < level.placements.size(); ++at)
            if (const auto& placement = level.placements[at];
                (layout.entries[at].areas >> area & placement.presence[1] >> act & 1) != 0 &&
                takesSlot(layout.entries[at], placement))
                present.push_back(&placement);
        if (present.size() < poolSize)
            continue;
        const auto& extra = *present[poolSize - 1];
        blame(diagnostics.error(extra.span,
                                "with Mario, area {} has {} objects in act {}, but the pool holds {}, "
                                "and the game hangs when it overflows",
                                layout.areas[area].number, present.size() + 1, act + 1, poolSize),
              extra);
        return;
    }
}

/// A platform is its own floor.
bool bringsCollision(const Layout& layout, const Placement& placement) {
    const auto* script = layout.findArray(placement.type, ArrayKind::BehaviorScript);
    return script && std::ranges::count(script->commands, "LOAD_COLLISION_DATA", &Command::name) != 0;
}

void checkPlacement(const Level& level, const Entry& entry, const Placement& placement, bool looksForFloor,
                    Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    const auto& layout = reading.layout;
    const auto name = [&] { return objectName(level, placement); };
    const auto* acts = argumentFor(entry, "acts");
    if (acts && acts->value == firstFiveActs && !reading.isHacker)
        blame(diagnostics.warning(acts->span,
                                  "{} also appears in act 6, because the game takes the act mask 0x1F for "
                                  "every act; place it twice, with the acts shared out",
                                  name()),
              placement, "acts");
    const auto* area = layout.areaOf(entry);
    if (!area) {
        if (entry.kind != EntryKind::Start)
            return;
        auto& error =
            diagnostics.error(placement.span, "MARIO_POS names area {}, which the level does not have",
                              integerField(placement, "area", 0));
        blame(error, placement, "area");
        if (layout.areas.size() == 1)
            error.fix =
                Fix{"Start in the level's only area", {{"area", std::to_string(layout.areas[0].number)}}};
        return;
    }
    if (const auto model = integerField(placement, "model", 0);
        model != 0 && !layout.loadedModels.contains(model) && takesSlot(entry, placement)) {
        const auto* argument = argumentFor(entry, "model");
        blame(diagnostics.warning(
                  argument ? argument->span : placement.span,
                  "{} will be invisible: the level never loads its model, {}; add a LOAD_MODEL_FROM_GEO",
                  name(), formatValue(model, *level.findSchema("model"))),
              placement, "model");
    }
    const auto& ground = *reading.grounds[area - layout.areas.data()];
    if (looksForFloor && ground.array && !ground.diagnostics.hasErrors() && entry.kind != EntryKind::Water &&
        !bringsCollision(layout, placement) &&
        !hasFloorBeneath(ground.collision.triangles, placement.position) &&
        !hasFloorBeneath(reading.blocks[area - layout.areas.data()], placement.position))
        blame(diagnostics.warning(placement.span, "{} has no floor beneath it", name()), placement);
}

} // namespace

void checkLevel(const Level& level, Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    const auto& layout = reading.layout;
    for (std::size_t area = 0; area < layout.areas.size(); ++area)
        checkPool(level, area, diagnostics);
    // Each search reads every triangle. An area with more than a pool for each act has its error already.
    constexpr int mostFloorSearches = 6 * poolSize;
    std::map<const AreaLayout*, int> counts;
    for (std::size_t at = 0; at < level.placements.size(); ++at)
        checkPlacement(level, layout.entries[at], level.placements[at],
                       ++counts[layout.areaOf(layout.entries[at])] <= mostFloorSearches, diagnostics);
    checkValues(layout, reading.isHacker, Severity::Error, diagnostics);
    // A command that could not be read leaves a gap, which would only be reported again as something else.
    if (std::ranges::none_of(reading.scanned, [](const auto& file) { return file->diagnostics.hasErrors(); }))
        checkBehaviors(layout, diagnostics);
    checkCollision(reading, diagnostics);
}

} // namespace diorama::sm64
