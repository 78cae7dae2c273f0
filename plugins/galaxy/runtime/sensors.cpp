#include "plugins/galaxy/runtime/sensors.h"

#include "core/geometry/sphere_list.h"
#include "plugins/galaxy/runtime/events.h"

namespace diorama::galaxy {
namespace {

using enum SensorGroup;

struct GroupLimit {
    std::string_view name;
    std::uint32_t room;
};
constexpr std::array<GroupLimit, 6> limits{
    {{"Player", 16}, {"Ride", 128}, {"Eye", 512}, {"Simple", 2048}, {"MapObj", 1024}, {"Character", 1024}}};

struct TypeRange {
    std::uint32_t first, last;
    SensorGroup group;
};
/// The first that fits counts.
constexpr auto typeRanges = std::to_array<TypeRange>({{1, 1, Player},
                                                      {9, 17, Ride},
                                                      {127, 127, Eye},
                                                      {21, 21, Simple},
                                                      {31, 31, Simple},
                                                      {71, 71, Simple},
                                                      {74, 74, Simple},
                                                      {76, 76, Simple},
                                                      {97, 109, Simple},
                                                      {112, 115, Simple},
                                                      {70, 94, MapObj}});

constexpr auto meetings = std::to_array<std::pair<SensorGroup, SensorGroup>>({{Player, Character},
                                                                              {Player, MapObj},
                                                                              {Player, Ride},
                                                                              {Player, Simple},
                                                                              {Player, Eye},
                                                                              {Ride, Character},
                                                                              {Ride, MapObj},
                                                                              {Ride, Simple},
                                                                              {Ride, Eye},
                                                                              {Eye, Character},
                                                                              {Eye, MapObj},
                                                                              {Eye, Simple},
                                                                              {Character, MapObj},
                                                                              {Character, Character}});

struct Listed {
    GuestPtr<guest::Sensor> address;
    guest::Sensor* sensor;
};

bool meet(const guest::Sensor& a, const guest::Sensor& b) {
    const auto reach = a.radius + b.radius;
    const auto x = a.position.x - b.position.x;
    const auto y = a.position.y - b.position.y;
    const auto z = a.position.z - b.position.z;
    return x * x + y * y + z * z < reach * reach && a.host != b.host;
}

void record(c::Memory& memory, guest::Sensor& own, const Listed& other) {
    if (own.contactCount < own.room && groupOf(other.sensor->type) != Eye)
        memory.write(own.contacts + own.contactCount++, other.address);
}

void testPair(c::Memory& memory, const Listed& first, const Listed& second) {
    if (!meet(*first.sensor, *second.sensor))
        return;
    record(memory, *first.sensor, second);
    record(memory, *second.sensor, first);
}

} // namespace

SensorGroup groupOf(std::uint32_t sensorType) {
    for (const auto& range : typeRanges)
        if (sensorType >= range.first && sensorType <= range.last)
            return range.group;
    return Character;
}

void relistSensor(Host& host, GuestPtr<guest::Sensor> address) {
    auto& sensor = host.memory.edit(address);
    const bool belongs = sensor.isValidByHost && sensor.isValidBySystem && sensor.room != 0;
    if (belongs == (sensor.listedIn != 0))
        return;
    if (!belongs)
        return host.world.sensors[(std::exchange(sensor.listedIn, 0) - 1) % limits.size()].remove(address);
    const auto group = static_cast<std::uint32_t>(groupOf(sensor.type));
    if (host.world.sensors[group].count == limits[group].room)
        throw c::Fault(fmt::format("more than {} sensors of the group {} are on, which is the game's limit",
                                   limits[group].room, limits[group].name));
    host.world.sensors[group].add(address, "sensors");
    sensor.listedIn = group + 1;
}

std::vector<Budget> sensorBudgets(const World& world) {
    std::vector<Budget> budgets;
    for (std::size_t group = 0; group < limits.size(); ++group)
        budgets.push_back({fmt::format("{} sensors", limits[group].name), world.sensors[group].count,
                           limits[group].room, "sensors"});
    return budgets;
}

void findContacts(Host& host) {
    const auto before = touchingActors(host);
    // One group after another.
    std::vector<Listed> all;
    SphereList spheres;
    std::array<std::size_t, limits.size() + 1> starts{};
    for (std::size_t group = 0; group < limits.size(); ++group) {
        for (const auto address : host.world.sensors[group]) {
            auto& sensor = host.memory.edit(address);
            sensor.contactCount = 0;
            all.push_back({address, &sensor});
            spheres.add(sensor.position, sensor.radius);
        }
        starts[group + 1] = all.size();
    }
    for (const auto& meeting : meetings) {
        const auto outer = static_cast<std::size_t>(meeting.first);
        const auto inner = static_cast<std::size_t>(meeting.second);
        for (auto first = starts[outer]; first < starts[outer + 1]; ++first)
            spheres.forEachNear(first, outer == inner ? first + 1 : starts[inner], starts[inner + 1],
                                [&](std::size_t second) { testPair(host.memory, all[first], all[second]); });
    }
    tellOfNewContacts(host, before);
}

std::vector<GuestPtr<guest::Sensor>> sensorsOf(const c::MemoryView& memory, const guest::Actor& actor) {
    std::vector<GuestPtr<guest::Sensor>> sensors;
    if (!actor.sensors)
        return sensors;
    const auto& keeper = memory.view(actor.sensors);
    for (std::int32_t at = 0; at < keeper.count; ++at)
        sensors.push_back(memory.view(keeper.sensors + at));
    return sensors;
}

} // namespace diorama::galaxy
