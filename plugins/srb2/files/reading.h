#pragma once

#include "core/level/level.h"
#include "plugins/srb2/art/art.h"
#include "plugins/srb2/definitions/definitions.h"
#include "plugins/srb2/map/map.h"

namespace diorama::srb2 {

struct Contents;

/// What `Level::native` holds. None is null, and a part that an edit left alone keeps its address.
struct Reading {
    std::shared_ptr<const Definitions> definitions;
    /// Empty, with no `thingsFile`, if the files hold no map.
    std::shared_ptr<const Map> map;
    std::shared_ptr<const Art> art;
    /// The files that these came from.
    std::shared_ptr<const Contents> contents;
};

inline const Reading& readingOf(const Level& level) {
    return std::any_cast<const Reading&>(level.native);
}

} // namespace diorama::srb2
