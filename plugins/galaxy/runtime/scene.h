#pragma once

#include "plugins/galaxy/runtime/world.h"

namespace diorama::galaxy {

/// Makes the player and every placed object.
void loadScene(Host& host);
/// Constructs an actor and calls its `init`. The row may be empty.
GuestPtr<guest::Actor> createActor(Host& host, const c::Record& type, std::string_view name,
                                   const guest::Row& row);
void playFrame(Host& host, const Input& input);

/// `body` is an index into `Build::bodies`.
void addStillGround(Host& host, std::size_t body, const Transform& place);

} // namespace diorama::galaxy
