// What the game's build would generate from the tables that a checkout keeps as YAML.
#pragma once

#include "core/base/span.h"

namespace diorama::papermario {

/// The text of `item_enum.h`, `move_enum.h`, `battle/actor_types.h`, `effects/effect_defs.h` or
/// `item_table.c`. Null for any other name.
Bytes generateFile(std::string_view name, std::string_view root, const FileReader& files);

} // namespace diorama::papermario
