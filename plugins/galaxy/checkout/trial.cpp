#include "plugins/galaxy/checkout/trial.h"

#include "core/base/csv.h"
#include "core/base/first_error.h"
#include "core/base/readers.h"
#include "plugins/galaxy/checkout/actor_sources.h"
#include "plugins/galaxy/files/read.h"
#include "plugins/galaxy/runtime/game.h"
#include "plugins/galaxy/runtime/load.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

constexpr int triedFrames = 300;
/// Near enough to be noticed, and for the actor not to be clipped.
constexpr Vec3 playerPosition{0, 0, 600};

/// The row's CommonPath_ID, SW_A, SW_B, SW_DEAD, SW_APPEAR and first two arguments. The plainest is tried
/// first.
constexpr std::array rows{"-1,-1,-1,-1,-1,-1,-1", "0,0,1,2,-1,-1,-1", "0,0,1,2,-1,1,1"};

/// A floor under even gravity, a rail, and one object.
std::optional<Level> stageFor(std::string_view object, std::string_view links, Diagnostics& diagnostics) {
    constexpr std::string_view pose =
        "pos_x:Float:0.0,pos_y:Float:0.0,pos_z:Float:0.0,dir_x:Float:0.0,dir_y:Float:0.0,"
        "dir_z:Float:0.0,scale_x:Float:1.0,scale_y:Float:1.0,scale_z:Float:1.0";
    constexpr std::string_view atOrigin = "0,0,0,0,0,0,1,1,1";
    MemoryReader files;
    Project project{.engine = "galaxy",
                    .blocks = {{.position = {0, -1000, 0}, .size = {20'000, 1000, 20'000}}}};
    const auto add = [&](std::string_view table, std::string text) {
        project.files.push_back(files.put(fmt::format(":/galaxy/Trial/{}.csv", table), std::move(text)));
    };
    std::string arguments;
    for (int index = 0; index < 8; ++index)
        arguments += fmt::format(",Obj_arg{}:Int:-1", index);
    add("ObjInfo", fmt::format("{},l_id:Int:0,CommonPath_ID:Short:-1,SW_A:Int:-1,SW_B:Int:-1,SW_DEAD:Int:-1,"
                               "SW_APPEAR:Int:-1{},name:String:0\n{},0,{},,,,,,,{}",
                               pose, arguments, atOrigin, links, csvLine(std::array{std::string(object)})));
    add("PlanetObjInfo", fmt::format("name:String:0,{}\nGlobalPlaneGravity,{}\n", pose, atOrigin));
    add("CommonPathInfo",
        "name:String:0,closed:String:0,num_pnt:Int:0,l_id:Int:0,no:Short:0\nRail,OPEN,3,0,0\n");
    std::string points;
    for (const auto* column : {"pnt0", "pnt1", "pnt2"})
        points += fmt::format("{0}_x:Float:0.0,{0}_y:Float:0.0,{0}_z:Float:0.0,", column);
    points += "id:Short:0\n";
    for (int point = 0; point < 3; ++point)
        points += fmt::format("{0},0,0,{0},0,0,{0},0,0,{1}\n", point * 500, point);
    add("CommonPathPointInfo.0", std::move(points));
    return readLevel(project, files, nullptr, diagnostics);
}

/// A class that the decompilation has only named inherits an `init` that does nothing.
bool takesPart(const World& world) {
    const auto isTried = [&](Address object) { return world.ownerOf(object) > 1; };
    return std::ranges::any_of(world.connections, isTried, &Connection::object) ||
           std::ranges::any_of(world.solids,
                               [&](const SolidState& solid) { return solid.sensor != world.systemSensor; });
}

std::string play(const Game& game, const FileReader& files, const Progress& progress) {
    Arena arena;
    Observer observer{.stop = progress.stop};
    std::vector<Stopped> stops;
    bool goesOn = game.tryStart(arena, observer, &stops);
    const bool isIdle = goesOn && !takesPart(worldOf(arena));
    for (int frame = 0; goesOn && stops.empty() && frame < triedFrames; ++frame)
        goesOn = game.play(arena, {.puppet = playerPosition}, observer, &stops);
    if (!stops.empty())
        return stops.front().isGap || !stops.front().span.file
                   ? stops.front().reason
                   : fmt::format("{}: {}", describe(stops.front().span, files), stops.front().reason);
    if (const auto* error = firstError(observer.diagnostics))
        return error->message;
    return isIdle ? "its 'init' puts nothing into the scene" : "";
}

std::string tryCreator(const Creator& creator, const Code& code, const FileReader& files,
                       const Progress& progress) {
    std::string reason;
    for (const auto* links : rows) {
        Diagnostics problems;
        const auto level = stageFor(creator.objects.front(), links, problems);
        const auto game = level ? makeGame(*level, code, files, {}, problems) : nullptr;
        if (!game)
            return describe(problems, files);
        reason = play(*game, files, progress);
        if (reason.empty())
            break;
    }
    const auto* gap = reason.empty() ? code.actors->unfinishedPartOf(creator, *code.program) : nullptr;
    return gap ? code.actors->explain(*gap) : reason;
}

} // namespace

std::vector<Coverage> tryActors(const Project& project, std::span<const std::string> names,
                                const FileReader& files, const Progress& progress, Diagnostics& diagnostics) {
    const auto actors = ActorSources::open(FileId(project.root), files, progress);
    if (!actors)
        return {};
    std::vector<const Creator*> wanted;
    for (const auto& creator : actors->catalogue().creators)
        if (names.empty() || std::ranges::count(names, creator.name) != 0)
            wanted.push_back(&creator);
    progress.report("compiling the actors", 0, wanted.size());
    const auto code = compileCode(project, {}, actors, wanted, files, {.stop = progress.stop}, diagnostics);
    std::vector<Coverage> results;
    for (const auto* creator : wanted)
        if (code.program && progress.report(creator->name, results.size(), wanted.size()))
            results.push_back({creator->name, tryCreator(*creator, code, files, progress)});
    return results;
}

} // namespace diorama::galaxy
