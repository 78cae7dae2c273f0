// The members of `struct Object`, by the names that C gives them.
#pragma once

#include "core/c/program.h"

namespace diorama::sm64 {

struct TraceField {
    enum class Kind : std::uint8_t { Signed, Unsigned, Float, Object, Pointer };
    std::uint32_t offset = 0;
    std::uint32_t bytes = 4;
    Kind kind = Kind::Signed;
};

class TraceFields {
public:
    /// Every scalar, under a path such as `header.gfx.pos[1]`, and the game's `o…` names.
    void addMembers(const c::Type& object);
    /// The `o…` names that this C text defines.
    void addDefinitions(std::string_view text);

    const TraceField* find(std::string_view name) const;
    /// Those of `addDefinitions` that the game does not have.
    const std::vector<std::string>& ownNames() const { return ownNames_; }

private:
    void addScalars(const std::string& path, const c::Type& type, std::uint32_t offset);

    std::map<std::string, TraceField, std::less<>> fields_;
    std::vector<std::string> ownNames_;
};

} // namespace diorama::sm64
