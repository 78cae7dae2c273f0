// What actors ask of the stage: its tables, zones, switches, rails and gravity.
#include "plugins/galaxy/calls/calls.h"

#include "core/base/words.h"
#include "plugins/galaxy/runtime/world.h"

namespace diorama::galaxy {
namespace {

using c::Call;
using RowPtr = GuestPtr<guest::Row>;
using RiderPtr = GuestPtr<guest::RailRider>;

const Build& buildOf(Call& call) {
    return call.host<Host>().build;
}

const Value* cellOf(Call& call, RowPtr address, Address column) {
    const auto row = call.memory().read(address);
    const auto* table = buildOf(call).tableOf(row);
    return table ? table->at(row.index, call.memory().readString(column)) : nullptr;
}

bool readInteger(Call& call, RowPtr row, Address column, GuestPtr<std::int32_t> out) {
    const auto value = buildOf(call).integer(call.memory().read(row), call.memory().readString(column));
    if (value)
        call.memory().write(out, *value);
    return value.has_value();
}

bool readFloat(Call& call, RowPtr row, Address column, GuestPtr<float> out) {
    const auto* cell = cellOf(call, row, column);
    const auto* whole = std::get_if<std::int64_t>(cell);
    const auto* real = std::get_if<float>(cell);
    if (whole || real)
        call.memory().write(out, real ? *real : static_cast<float>(*whole));
    return whole || real;
}

bool readText(Call& call, RowPtr row, Address column, GuestPtr<Address> out) {
    const auto* text = std::get_if<std::string>(cellOf(call, row, column));
    if (text)
        call.memory().write(out, call.host<Host>().keepText(*text));
    return text != nullptr;
}

std::int32_t zoneOf(Call& call, RowPtr address) {
    const auto row = call.memory().read(address);
    return buildOf(call).tableOf(row) ? static_cast<std::int32_t>(buildOf(call).tables[row.table - 1].zone)
                                      : -1;
}

Address findSwitch(Call& call, RowPtr row, Address column) {
    constexpr std::int32_t count = 128;
    constexpr std::int32_t firstOfGalaxy = 1000;
    const auto name = call.memory().readString(column);
    const auto number = buildOf(call).integer(call.memory().read(row), name).value_or(-1);
    const auto first = call.host<Host>().world.switches;
    if (number >= firstOfGalaxy && number < firstOfGalaxy + count)
        return first + number - firstOfGalaxy;
    if (number >= count)
        call.fail("{} is {}, but switches go from 0 to 127 and from 1000 to 1127", name, number);
    return number < 0 ? 0 : first + (zoneOf(call, row) + 1) * count + number;
}

const PlayedRail& railOf(Call& call, RiderPtr rider) {
    const auto index = call.memory().view(rider).rail;
    if (index >= buildOf(call).rails.size())
        call.fail("this pointer does not lead to a RailRider that was constructed");
    return buildOf(call).rails[index];
}

void followRail(Call& call, RiderPtr address) {
    const auto& rail = railOf(call, address);
    auto rider = call.memory().read(address);
    rider.coordinate = rail.path.confine(rider.coordinate);
    rider.position = rail.path.positionAt(rider.coordinate);
    rider.direction = rail.path.directionAt(rider.coordinate) * (rider.goesForwards ? 1.0F : -1.0F);
    const auto point =
        static_cast<std::int32_t>(rail.path.lastPointPassed(rider.coordinate, rider.goesForwards));
    rider.point = buildOf(call).integer({rail.points, point}, "id").value_or(point);
    call.memory().write(address, rider);
}

void attachRail(Call& call, RiderPtr address, RowPtr placement) {
    const auto& build = buildOf(call);
    const auto row = call.memory().read(placement);
    const auto index = build.railOf(row);
    if (const auto id = build.integer(row, "CommonPath_ID").value_or(-1); !index && id == -1)
        call.fail("this object needs a rail, but its CommonPath_ID names none");
    else if (!index)
        call.fail("CommonPath_ID is {}, but its zone has no such rail with two points or more", id);
    const auto& rail = build.rails[*index];
    auto& rider = call.memory().edit(address);
    rider.rail = static_cast<std::uint32_t>(*index);
    rider.row = rail.row;
    rider.points = rail.points;
    rider.pointCount = static_cast<std::int32_t>(rail.path.pointCount());
    rider.length = rail.path.length();
    rider.isClosed = rail.path.isClosed();
    followRail(call, address);
}

float railPointCoord(Call& call, RiderPtr rider, std::int32_t point) {
    const auto& path = railOf(call, rider).path;
    if (static_cast<std::size_t>(point) >= path.pointCount())
        call.fail("the rail has {}, so there is no point {}", counted(path.pointCount(), "point"), point);
    return path.coordinateOfPoint(point);
}

void enableGravity(Call& call, RowPtr placement, bool isOn) {
    auto& host = call.host<Host>();
    const auto row = host.memory.read(placement);
    for (std::size_t at = 0; at < host.build.fields.size(); ++at)
        if (const auto& own = host.build.fields[at].row; own.table == row.table && own.index == row.index)
            host.world.fieldIsOn[at] = isOn;
}

} // namespace

void addStageCalls(c::Natives& natives) {
    natives["Preview::readInteger"] = c::bind(readInteger);
    natives["Preview::readFloat"] = c::bind(readFloat);
    natives["Preview::readText"] = c::bind(readText);
    natives["Preview::zoneOf"] = c::bind(zoneOf);
    natives["Preview::leaveZone"] = c::bind([](Call& call, RowPtr row, GuestPtr<Vec3f> point) {
        if (auto& memory = call.memory(); memory.read(row).table == buildOf(call).dropRow.table)
            memory.write(point, memory.read(point) + call.host<Host>().world.dropPosition);
        else if (zoneOf(call, row) >= 0)
            memory.write(point, buildOf(call).zoneOf(memory.read(row)).inLevel(memory.read(point)));
    });
    natives["Preview::turnWithZone"] = c::bind([](Call& call, RowPtr row, GuestPtr<Vec3f> degrees) {
        if (auto& memory = call.memory(); zoneOf(call, row) >= 0)
            memory.write(degrees, buildOf(call).anglesInLevel(memory.read(row), memory.read(degrees)));
    });
    natives["Preview::findSwitch"] = c::bind(findSwitch);
    natives["Preview::attachRail"] = c::bind(attachRail);
    natives["Preview::followRail"] = c::bind(followRail);
    natives["Preview::railPointCoord"] = c::bind(railPointCoord);
    natives["Preview::nearestRailCoord"] = c::bind([](Call& call, RiderPtr rider, GuestPtr<Vec3f> point) {
        return railOf(call, rider).path.nearestCoordinate(call.memory().read(point));
    });
    natives["Preview::enableGravity"] = c::bind(enableGravity);
    natives["Preview::gravityAt"] = c::bind([](Call& call, GuestPtr<Vec3f> point, GuestPtr<Vec3f> out) {
        auto& host = call.host<Host>();
        const auto pull = gravityAt(host.build, host.world, host.memory.read(point));
        if (out)
            host.memory.write(out, pull.value_or(Vec3f(0)));
        return pull.has_value();
    });
}

} // namespace diorama::galaxy
