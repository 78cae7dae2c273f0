#pragma once

#include "plugins/galaxy/runtime/world.h"

namespace diorama::galaxy {

/// Makes the player and every placed object.
void loadScene(Host& host);
/// These two construct an object and call its `init`. The row may be empty.
void createObject(Host& host, c::FunctionId creator, std::string_view name, const guest::Row& row);
void createActor(Host& host, const c::Record& type, std::string_view name, const guest::Row& row);
void playFrame(Host& host, const Input& input);

/// The collision of its body, if that has any.
void addGround(Host& host, const Spawn& spawn);
/// `body` is an index into `Build::bodies`.
void addStillGround(Host& host, std::size_t body, const Transform& place);

} // namespace diorama::galaxy
