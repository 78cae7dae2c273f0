#include "plugins/galaxy/runtime/events.h"

#include "core/base/readers.h"
#include "core/c/written/outline.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

using Names = std::map<std::int64_t, std::string>;

/// The guest's enumerators that start so.
Names guestNames(std::string_view prefix) {
    static const c::Outline outline({FileId(":/galaxy/include/diorama/constants.hpp")}, {}, DiskReader());
    Names names;
    for (const auto& word : outline.files().front())
        if (const auto value = word.text.starts_with(prefix) ? outline.valueOf({&word, 1}) : std::nullopt)
            names.emplace(*value, word.text);
    return names;
}

std::string nameIn(const Names& names, std::int64_t value) {
    const auto found = names.find(value);
    return found == names.end() ? std::to_string(value) : found->second;
}

/// It never faults, since listening must not change a run.
std::optional<ObjectId> ownerOf(const Host& host, GuestPtr<guest::Sensor> sensor) {
    if (!host.memory.canRead(sensor.address, sizeof(guest::Sensor)))
        return std::nullopt;
    const auto actor = host.memory.peek<Address>(sensor.address + offsetof(guest::Sensor, host));
    if (!host.memory.canRead(actor, sizeof(guest::Actor)))
        return std::nullopt;
    return idOfActor(host.memory.peek<std::uint32_t>(actor + offsetof(guest::Actor, index)));
}

/// The player's attacks, and the enemies' but for those that only flip.
bool isAttack(std::uint32_t message) {
    return (message >= 1 && message <= 12 && message != 4) || (message >= 83 && message <= 100);
}

} // namespace

ActorPairs touchingActors(Host& host) {
    ActorPairs pairs;
    if (!host.observer.onEvent)
        return pairs;
    for (const auto& group : host.world.sensors)
        for (const auto address : group) {
            const auto& sensor = host.memory.view(address);
            for (std::uint32_t at = 0; at < sensor.contactCount &&
                                       host.memory.canRead((sensor.contacts + at).address, sizeof(Address));
                 ++at)
                if (const auto own = ownerOf(host, address),
                    other = ownerOf(host, {host.memory.peek<Address>((sensor.contacts + at).address)});
                    own && other)
                    pairs.insert(std::minmax(*own, *other));
        }
    return pairs;
}

void tellOfNewContacts(Host& host, const ActorPairs& before) {
    for (const auto& pair : touchingActors(host))
        if (!before.contains(pair))
            host.observer.onEvent({"their sensors meet", {}, Event::Kind::Contact, pair.first, pair.second});
}

void tellOfMessage(Host& host, std::uint32_t message, GuestPtr<guest::Sensor> sender,
                   GuestPtr<guest::Sensor> receiver, bool isAccepted) {
    if (!host.world.messages.begins(sender.address, receiver.address, 2 * message + isAccepted) ||
        !host.observer.onEvent)
        return;
    // The ground, and the scene itself, are no objects.
    const auto to = ownerOf(host, receiver);
    if (!to)
        return;
    static const auto names = guestNames("ACTMES_");
    host.observer.onEvent({nameIn(names, message) + (isAccepted ? "" : ", refused"),
                           {},
                           isAccepted && isAttack(message) ? Event::Kind::Hit : Event::Kind::Message,
                           ownerOf(host, sender),
                           to});
}

std::string movementName(std::int32_t category) {
    constexpr std::string_view prefix = "MovementType_";
    static const auto names = guestNames(prefix);
    const auto name = nameIn(names, category);
    return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

} // namespace diorama::galaxy
