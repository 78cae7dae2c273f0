#pragma once

#include "core/c/program.h"
#include "core/engine.h"

namespace diorama::orchard {

/// One `const Type` of the game's sources.
struct Kind {
    ObjectType shown;
    c::Address update = 0;
    c::Address touch = 0;

    const Shape& hitbox() const { return shown.look.shapes.front(); }
};

std::vector<Kind> findKinds(const c::Program& program, const FileReader& files);

} // namespace diorama::orchard
