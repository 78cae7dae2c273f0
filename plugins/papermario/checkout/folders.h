// Where things are in a checkout of the decompilation.
#pragma once

#include "core/checkouts.h"

namespace diorama::papermario {

bool isCheckout(std::string_view folder, const FileReader& files);

/// Each folder of `src/world/area_*` that has a header of its own name, or a `MapSettings`.
std::vector<CheckoutLevel> mapsOf(std::string_view root, const FileReader& files);

/// Whether a map may take functions, scripts and data from it: the engine, without its battles, menus
/// and audio, and without the player, partners and entities that the preview has its own of.
bool isEngineSource(FileId source, std::string_view root);

} // namespace diorama::papermario
