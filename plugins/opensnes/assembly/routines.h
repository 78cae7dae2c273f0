// Lets a game's C call the routines of its own assembly, and use its variables.
#pragma once

#include "core/c/compiler.h"
#include "exporters/wla/listing.h"

namespace diorama::opensnes {

/// Adds a native for each routine and a fixed symbol for each variable, and makes room for those in
/// `options.memory`.
std::shared_ptr<const wla::Listing> addRoutines(std::span<const FileId> sources, const FileReader& files,
                                                c::CompileOptions& options, Diagnostics& diagnostics);

} // namespace diorama::opensnes
