#pragma once

#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

/// The lists whose objects can touch anything.
inline constexpr std::array contactLists{List::PoleLike, List::Player,  List::Pushable,   List::GeneralActor,
                                         List::Level,    List::Surface, List::Destructive};

/// Fills in every object's `collidedObjs`.
void findContacts(Host& host);

} // namespace diorama::sm64
