// How a level's arrays fit together: its areas, and the commands that place something.
#pragma once

#include "core/level/level.h"
#include "plugins/sm64/source/facts.h"
#include "plugins/sm64/source/scan.h"

namespace diorama::sm64 {

struct AreaLayout {
    int number = 0;
    /// The script that has its `AREA`, that command, and its `END_AREA` if the same script has it.
    const DataArray* script = nullptr;
    const Command* begin = nullptr;
    const Command* end = nullptr;
    /// Null if it names none, or one that the files lack.
    const DataArray* collision = nullptr;
    const DataArray* macroObjects = nullptr;
    std::vector<const Command*> warps;
};

enum class EntryKind : std::uint8_t { Object, Macro, Special, Water, Start };

/// A command that the editor shows as a placement.
struct Entry {
    EntryKind kind = EntryKind::Object;
    /// Lasts while the entries before it in its array and area do.
    PlacementId id = 0;
    const DataArray* array = nullptr;
    const Command* command = nullptr;
    /// Bit n is set if `Layout::areas[n]` has it.
    std::uint32_t areas = 0;
    /// Null unless it is a macro object or a special object whose preset exists.
    const Preset* preset = nullptr;
};

/// Points into the scanned files.
struct Layout {
    /// Never null.
    std::shared_ptr<const Facts> facts;
    std::vector<const DataArray*> arrays;
    /// The script where the level begins. Null if there is none.
    const DataArray* entry = nullptr;
    /// At most 32.
    std::vector<AreaLayout> areas;
    /// An index into `areas`.
    std::size_t startArea = 0;
    /// By kind, then in the order of the text.
    std::vector<Entry> entries;
    /// By number.
    std::map<std::int64_t, ModelLoad> loadedModels;
    /// The first use of a command that only HackerSM64 has, or null.
    const Command* hackerCommand = nullptr;

    /// Prefers one in the file `from`, since statics may share a name.
    const DataArray* findArray(std::string_view name, ArrayKind kind, FileId from = {}) const;
    const AreaLayout* findArea(std::int64_t number) const;
    /// The first that has it, or null.
    const AreaLayout* areaOf(const Entry& placed) const;
};

/// Null unless the command places an object by a preset that exists.
const Preset* presetOf(const Command& command, const Facts& facts);

Layout layOut(const ScannedFiles& scanned);

} // namespace diorama::sm64
