#include "plugins/opensnes/checkout/checkouts.h"

#include "core/base/first_error.h"
#include "core/base/folders.h"
#include "core/base/numbers.h"
#include "core/base/text_file.h"
#include "core/c/preprocess/blank_out.h"
#include "plugins/opensnes/engine.h"
#include "plugins/opensnes/files/makefile.h"
#include "plugins/opensnes/runtime/game.h"
#include "plugins/opensnes/runtime/survey.h"
#include "plugins/opensnes/types/object_types.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

constexpr int deepestGame = 5;
constexpr int triedFrames = 300;

bool usesObjects(FileId makefile, const Makefile& game, const FileReader& files) {
    return std::ranges::any_of(game.sources, [&](const MakeWord& source) {
        const auto file = files.find(makefile.folder(), source.text);
        const auto text = file.extension() == ".c" ? files.read(file) : nullptr;
        return text && c::blankOutCommentsAndStrings(*text).find("objInitEngine") != std::string::npos;
    });
}

void findGames(FileId root, FileId folder, int depth, const FileReader& files,
               std::vector<CheckoutLevel>& found) {
    if (const auto makefile = folder == root ? FileId() : makefileIn(folder.path(), files)) {
        Diagnostics ignored;
        const auto game = readMakefile(makefile, files, ignored);
        if (usesObjects(makefile, game, files))
            found.push_back({relativePath(folder.path(), root.path()),
                             game.sdk == Sdk::OpenSnes ? "OpenSNES game" : "PVSnesLib game", folder});
    }
    if (depth < deepestGame)
        for (const auto entry : entriesOf(folder.path()))
            if (!entry.name().starts_with('.') && isFolder(entry))
                findGames(root, entry, depth + 1, files, found);
}

std::string reasonFrom(const Diagnostics& diagnostics, const FileReader& files) {
    const auto* found = firstError(diagnostics);
    if (!found)
        return {};
    return found->span.file ? describe(found->span, files) + ": " + found->message : found->message;
}

/// Only objects near the camera are updated, so the player is carried to above the first one of the type.
std::string tryType(const Game& game, const TableEntry& entry, const FileReader& files,
                    const Progress& progress) {
    constexpr int playerType = 0, heightAbove = 48;
    // Any faster, and he would leave the camera behind.
    constexpr double stride = 32;
    const int type = entry[2];
    Arena arena;
    Observer observer{.stop = progress.stop};
    game.start(arena);
    bool goesOn = playOpening(game, arena, observer);
    if (goesOn && type < typeCount && !worldOf(arena).types[type].registered)
        return "the game does not register this type";
    if (const auto* gap = type < typeCount ? gapIn(game.build(), worldOf(arena).types[type]) : nullptr)
        return gap->message;
    Input input;
    for (const auto& object : game.frame(arena).objects)
        if (type != playerType && object.type == std::to_string(playerType) && !input.puppet)
            input.puppet = object.position;
    const Vec3 goal(entry[0], std::max(entry[1] - heightAbove, 0), 0);
    bool wasUpdated = false;
    for (int frame = 0; goesOn && frame < triedFrames; ++frame) {
        for (const auto& slot : worldOf(arena).pool.slots)
            wasUpdated = wasUpdated || (slot.wasUpdated && slot.list == type);
        for (int axis = 0; input.puppet && axis < 2; ++axis)
            (*input.puppet)[axis] += std::clamp(goal[axis] - (*input.puppet)[axis], -stride, stride);
        goesOn = game.step(arena, input, observer) == Stop::EndOfFrame;
    }
    if (observer.diagnostics.hasErrors())
        return reasonFrom(observer.diagnostics, files);
    return !goesOn ? "the game ends by itself" : wasUpdated ? "" : "no object of this type is ever updated";
}

/// The first row of each type, in the level and in whatever table the game loads: it may keep one in C.
std::map<int, TableEntry> placedTypes(const Level& level, const Game* game) {
    std::map<int, TableEntry> rows;
    for (const auto& placement : level.placements) {
        const auto type = word(static_cast<int>(parseInteger(placement.type).value_or(0)));
        rows.try_emplace(type, TableEntry{word(static_cast<int>(placement.position.x)),
                                          word(static_cast<int>(placement.position.y)), type});
    }
    if (game) {
        Arena arena;
        Observer ignored;
        game->start(arena);
        playOpening(*game, arena, ignored);
        const auto& table = worldOf(arena).load;
        for (const auto& entry : std::span(table.entries).first(static_cast<std::size_t>(table.count)))
            rows.try_emplace(entry[2], entry);
    }
    return rows;
}

class SdkCheckouts : public Checkouts {
public:
    bool isRoot(FileId folder, const FileReader& files) const override {
        const auto has = [&](const char* path) {
            return files.read(FileId(folder.path() + path)) != nullptr;
        };
        return has("/devkitsnes/snes_rules") || (has("/make/common.mk") && has("/lib/include/snes.h"));
    }

    std::vector<CheckoutLevel> levels(FileId root, const FileReader& files) const override {
        std::vector<CheckoutLevel> found;
        findGames(root, root, 0, files, found);
        std::ranges::sort(found, {}, &CheckoutLevel::name);
        return found;
    }

    std::vector<Coverage> coverage(const Project& project, std::span<const std::string> names,
                                   const FileReader& files, const Progress& progress,
                                   Diagnostics&) const override {
        std::vector<Coverage> results;
        const auto games = levels(FileId(project.root), files);
        for (std::size_t at = 0; at < games.size() && progress.report(games[at].name, at, games.size()); ++at)
            if (names.empty() || std::ranges::any_of(names, [&](const std::string& name) {
                    return name.substr(0, name.rfind(':')) == games[at].name;
                }))
                tryGame(games[at], project, names, files, progress, results);
        return results;
    }

private:
    static void tryGame(const CheckoutLevel& found, Project project, std::span<const std::string> names,
                        const FileReader& files, const Progress& progress, std::vector<Coverage>& results) {
        project.files = {found.path};
        Diagnostics problems;
        const auto level = engine().read(engine().locate(project, Reach::Related, files, problems), files,
                                         nullptr, problems);
        const auto runtime =
            level ? engine().load(*level, files, {.stop = progress.stop}, problems) : nullptr;
        const auto* game = dynamic_cast<const Game*>(runtime.get());
        const auto rows = level ? placedTypes(*level, game) : std::map<int, TableEntry>();
        if (rows.empty() && !game)
            results.push_back({found.name, reasonFrom(problems, files)});
        for (const auto& [type, entry] : rows) {
            const auto name = fmt::format("{}:{}", found.name, type);
            if (names.empty() || std::ranges::count(names, name) + std::ranges::count(names, found.name) != 0)
                results.push_back(
                    {name, game ? tryType(*game, entry, files, progress) : reasonFrom(problems, files)});
        }
    }
};

} // namespace

const Checkouts& sdkCheckouts() {
    static const SdkCheckouts instance;
    return instance;
}

} // namespace diorama::opensnes
