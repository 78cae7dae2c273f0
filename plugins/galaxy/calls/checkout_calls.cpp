// What only the actors of a checkout ask: about areas, other rows, the camera, and the game's files.
#include "plugins/galaxy/calls/calls.h"

#include "plugins/galaxy/files/volumes.h"
#include "plugins/galaxy/player/player.h"
#include "plugins/galaxy/runtime/world.h"

namespace diorama::galaxy {
namespace {

using c::Call;

/// The game asks for all the shapes of a kind by one name: "DeathArea" for "DeathCube" and "DeathSphere".
std::string_view kindOfArea(std::string_view name) {
    for (const std::string_view ending : {"Cube", "Box", "Sphere", "Cylinder", "Bowl", "Area"})
        if (name.ends_with(ending))
            name.remove_suffix(ending.size());
    return name;
}

/// The nth row of this kind that holds the point, or an empty one.
void findArea(Call& call, Address name, GuestPtr<Vec3f> point, std::int32_t skipped,
              GuestPtr<guest::Row> out) {
    const auto& build = call.host<Host>().build;
    const auto kind = kindOfArea(call.memory().readString(name));
    const auto place = call.memory().read(point);
    call.memory().write(out, {});
    for (std::uint32_t table = 0; table < build.tables.size(); ++table) {
        const auto& source = build.tables[table].source;
        for (guest::Row row{table + 1, 0}; source.name == "AreaObjInfo" && build.tableOf(row); ++row.index)
            if (kindOfArea(build.text(row, "name")) == kind &&
                areaHolds({&build.zoneOf(row), &source, static_cast<std::size_t>(row.index)},
                          (place - build.pointOf(row)) * turnOf(build.anglesOf(row))) &&
                skipped-- == 0)
                return call.memory().write(out, row);
    }
}

void findNthRow(Call& call, Address name, std::int32_t number, GuestPtr<guest::Row> out) {
    const auto& tables = call.host<Host>().build.tables;
    call.memory().write(out, {});
    for (std::uint32_t table = 0; table < tables.size(); ++table) {
        if (tables[table].source.name != call.memory().readString(name))
            continue;
        const auto count = static_cast<std::int32_t>(tables[table].source.table->rows.size());
        if (number < count)
            return call.memory().write(out, {table + 1, number});
        number -= count;
    }
}

void findCamera(Call& call, GuestPtr<Vec3f> eye, GuestPtr<Vec3f> target, GuestPtr<Vec3f> up) {
    auto& host = call.host<Host>();
    const auto view = viewpointOf(host.build, host.world.player);
    host.memory.write(eye, view.eye);
    host.memory.write(target, view.target);
    host.memory.write(up, view.up.value_or(Vec3(0, 1, 0)));
}

bool hasCollision(Call& call, Address name) {
    const auto& build = call.host<Host>().build;
    const auto body = build.findBody(call.memory().readString(name));
    return body && build.bodies[*body].body.collision;
}

/// The objects from this one on belong to the scene, and stay if the actor that asked for them stops.
void shareObjects(Call& call, std::uint32_t first) {
    auto& objects = call.host<Host>().world.objects;
    for (auto at = first; at < objects.count; ++at)
        objects.items[at].owner = 0;
}

} // namespace

void addCheckoutCalls(c::Natives& natives) {
    natives["Preview::findArea"] = c::bind(findArea);
    natives["Preview::findRow"] = c::bind(findNthRow);
    natives["Preview::findCamera"] = c::bind(findCamera);
    natives["Preview::hasCollision"] = c::bind(hasCollision);
    natives["Preview::objectCount"] =
        c::bind([](Call& call) { return call.host<Host>().world.objects.count; });
    natives["Preview::shareObjects"] = c::bind(shareObjects);
    natives["Preview::stageName"] = c::bind([](Call& call) {
        auto& host = call.host<Host>();
        return host.keepText(host.build.stage->zones.front().name);
    });
    natives["Preview::scenario"] = c::bind([](Call& call) {
        const auto& build = call.host<Host>().build;
        return static_cast<std::int32_t>(build.stage->scenarios[build.scenario].value);
    });
}

} // namespace diorama::galaxy
