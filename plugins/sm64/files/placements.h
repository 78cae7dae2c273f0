// An entry's command, in the editor's terms.
#pragma once

#include "plugins/sm64/files/layout.h"
#include "plugins/sm64/source/tables.h"

namespace diorama::sm64 {

inline constexpr std::string_view startType = "bhvMario";
inline constexpr std::string_view waterType = "waterBox";
/// From the top byte down.
inline constexpr std::array<std::string_view, 4> byteFields = {"bhvParam1", "bhvParam2", "bhvParam3",
                                                               "bhvParam4"};
/// The second, third and fourth arguments of the `WARP_NODE` that an object leads through.
inline constexpr std::array<std::string_view, 3> warpFields = {"warpLevel", "warpArea", "warpNode"};

inline constexpr int everyAct = 0x3F;
/// What a plain `OBJECT` writes. The game takes it for every act.
inline constexpr int firstFiveActs = 0x1F;

/// The field that each argument of such a command holds, whether or not this one has them all.
const std::vector<std::string_view>& argumentFields(EntryKind kind);
/// Null if the command has none for this field.
const Argument* argumentFor(const Entry& entry, std::string_view field);
/// Null unless it is a warp or a door whose area has its node.
const Command* warpOf(const Entry& entry, const Layout& layout);

std::vector<FieldSchema> schemaOf(const Layout& layout, bool isHacker);
/// It has only the fields that its kind has. Its presence is by area, then by act.
Placement placementOf(const Entry& entry, const Layout& layout, bool isHacker, Diagnostics& diagnostics);

} // namespace diorama::sm64
