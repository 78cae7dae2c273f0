// What the observer hears of contacts and messages.
#pragma once

#include "plugins/galaxy/runtime/world.h"

#include <set>

namespace diorama::galaxy {

using ActorPairs = std::set<std::pair<ObjectId, ObjectId>>;

/// Those whose sensors have met. Empty if nobody listens.
ActorPairs touchingActors(Host& host);
void tellOfNewContacts(Host& host, const ActorPairs& before);

/// Either sensor may be null.
void tellOfMessage(Host& host, std::uint32_t message, GuestPtr<guest::Sensor> sender,
                   GuestPtr<guest::Sensor> receiver, bool isAccepted);

/// Such as "Enemy".
std::string movementName(std::int32_t category);

} // namespace diorama::galaxy
