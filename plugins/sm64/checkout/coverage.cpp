#include "plugins/sm64/checkout/coverage.h"

#include "core/base/first_error.h"
#include "plugins/sm64/files/locate.h"
#include "plugins/sm64/files/read.h"
#include "plugins/sm64/runtime/game.h"
#include "plugins/sm64/runtime/load.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr int framesPlayed = 300;
constexpr int actCount = 6;
/// Beside the object, and so within reach of what waits for Mario.
constexpr float visitingDistance = 150;

using Placements = std::vector<const Placement*>;

std::string whyStopped(const Diagnostics& diagnostics, const FileReader& files) {
    const auto* error = firstError(diagnostics);
    return error ? fmt::format("{}: {}", describe(error->span, files), error->message) : "it was stopped";
}

class Trial {
public:
    Trial(std::span<const std::string> names, const FileReader& files) : names_(names), files_(files) {}

    void playLevel(const Level& level) {
        const auto& areas = level.selectors[0].choices;
        for (std::size_t area = 0; area < areas.size(); ++area) {
            std::set<PlacementId> met;
            for (int act = 1; act <= actCount; ++act) {
                Placements placed;
                bool meetsMore = false;
                for (const auto& placement : level.placements)
                    if (isTried(placement) && isPresent(placement, area, act)) {
                        placed.push_back(&placement);
                        meetsMore = met.insert(placement.id).second || meetsMore;
                    }
                if (meetsMore)
                    playArea(level, {.act = act, .area = static_cast<int>(areas[area].value)}, placed);
            }
        }
    }

    std::vector<Coverage> results() const {
        std::vector<Coverage> rows;
        for (const auto& [name, reason] : reasons_)
            rows.push_back({name, reason});
        return rows;
    }

private:
    bool isTried(const Placement& placement) const {
        return placement.type.starts_with("bhv") &&
               (names_.empty() || std::ranges::count(names_, placement.type) != 0);
    }

    static bool isPresent(const Placement& placement, std::size_t area, int act) {
        const auto& presence = placement.presence;
        return (presence[0] >> area & 1) != 0 && (presence[1] >> (act - 1) & 1) != 0;
    }

    void blame(const std::string& type, const std::string& reason) {
        if (auto& known = reasons_[type]; known.empty())
            known = reason;
    }

    /// On the floor beside one object of each behaviour. Off a floor, the game itself may crash.
    static std::vector<Vec3> tourOf(const Game& game, Arena& arena, const Placements& placed) {
        std::map<std::string_view, Vec3> stops;
        Observer quiet;
        game.change(arena, quiet, [&](Host& host) {
            for (const auto* placement : placed) {
                const glm::vec3 at(placement->position);
                const auto floor = findFloor(host, {at.x + visitingDistance, at.y + visitingDistance, at.z});
                if (floor.surface)
                    stops.try_emplace(placement->type, at.x + visitingDistance, floor.height, at.z);
            }
        });
        std::vector<Vec3> tour;
        for (const auto& [type, stop] : stops)
            tour.push_back(stop);
        return tour;
    }

    void playArea(const Level& level, const LoadOptions& options, const Placements& placed) {
        Diagnostics loading;
        const auto game = loadGame(level, files_, options, OnTrap::StopObject, loading);
        for (const auto* placement : placed)
            blame(placement->type, game ? "" : whyStopped(loading, files_));
        if (!game)
            return;
        Arena arena;
        game->start(arena);
        const auto tour = tourOf(*game, arena, placed);
        Observer observer;
        bool goesOn = true;
        for (std::size_t frame = 0; frame < framesPlayed && goesOn; ++frame) {
            Input input;
            if (!tour.empty())
                input.puppet = tour[frame * tour.size() / framesPlayed];
            goesOn = game->step(arena, input, observer) == Stop::EndOfFrame;
        }
        for (const auto& stop : observer.diagnostics.all())
            if (const auto* placement = stop.placement ? level.find(*stop.placement) : nullptr;
                placement && isTried(*placement))
                blame(placement->type, fmt::format("{}: {}", describe(stop.span, files_), stop.message));
        for (const auto* placement : goesOn ? Placements() : placed)
            blame(placement->type, whyStopped(observer.diagnostics, files_));
    }

    std::span<const std::string> names_;
    const FileReader& files_;
    std::map<std::string, std::string> reasons_;
};

} // namespace

std::vector<Coverage> measureCoverage(const Project& project, std::span<const CheckoutLevel> levels,
                                      std::span<const std::string> names, const FileReader& files,
                                      const Progress& progress, Diagnostics& diagnostics) {
    Trial trial(names, files);
    for (std::size_t at = 0; at < levels.size() && progress.report("Playing the levels", at, levels.size());
         ++at) {
        auto named = project;
        named.files = {levels[at].path};
        Diagnostics reading;
        const auto level = readLevel(locateProject(std::move(named), Reach::Related, files, reading), files,
                                     nullptr, reading);
        if (!level) {
            diagnostics.warning({levels[at].path}, "this level is left out: {}", whyStopped(reading, files));
            continue;
        }
        // The title screen and the menus have no Mario, and are not played.
        if (std::ranges::count(readingOf(*level).layout.entries, EntryKind::Start, &Entry::kind) != 0)
            trial.playLevel(*level);
    }
    return trial.results();
}

} // namespace diorama::sm64
