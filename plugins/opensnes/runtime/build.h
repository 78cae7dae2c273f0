#pragma once

#include "exporters/wla/listing.h"
#include "plugins/opensnes/files/sdk.h"
#include "plugins/opensnes/runtime/rom_data.h"
#include "plugins/opensnes/types/states.h"

namespace diorama::opensnes {

/// A project, compiled. Never changes.
struct Build {
    std::shared_ptr<const c::Program> program;
    c::FunctionId main = 0;
    RomData rom;
    std::shared_ptr<const wla::Listing> assembly;
    /// The text that the program's spans refer to.
    std::map<FileId, Bytes> sources;
    /// By row of the level's object table.
    std::vector<PlacementId> placements;
    /// By the span of an update function.
    std::map<Span, UpdateStates> states;
    Sdk sdk = Sdk::OpenSnes;
    std::uint32_t seed = 0;
    bool tracksOrigins = false;

    /// Null for address 0, or one that is no function's.
    const c::Function* functionAt(c::Address address) const {
        const auto id = program->functionAt(address);
        return id ? &program->functions[*id] : nullptr;
    }
    /// Empty for a file that is not one of `sources`.
    std::string_view textOf(FileId file) const {
        const auto source = sources.find(file);
        return source == sources.end() || !source->second ? std::string_view() : *source->second;
    }
    std::optional<PlacementId> placementOf(int row) const {
        return row >= 0 && row < std::ssize(placements) ? std::optional(placements[row]) : std::nullopt;
    }
};

} // namespace diorama::opensnes
