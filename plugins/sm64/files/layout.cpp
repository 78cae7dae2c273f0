#include "plugins/sm64/files/layout.h"

#include "core/base/readers.h"

#include <algorithm>
#include <bit>
#include <set>

namespace diorama::sm64 {
namespace {

constexpr std::size_t maxAreas = 32;
/// The game's stack holds no more, and play says so.
constexpr int deepestLink = 32;

std::optional<EntryKind> entryKindOf(std::string_view command) {
    if (command == "OBJECT" || command == "OBJECT_WITH_ACTS")
        return EntryKind::Object;
    if (command.starts_with("MACRO_OBJECT") && command != "MACRO_OBJECT_END" && command != "MACRO_OBJECTS")
        return EntryKind::Macro;
    if (command.starts_with("SPECIAL_OBJECT"))
        return EntryKind::Special;
    if (command == "COL_WATER_BOX")
        return EntryKind::Water;
    return command == "MARIO_POS" ? std::optional(EntryKind::Start) : std::nullopt;
}

const DataArray* entryScriptOf(const Layout& layout) {
    const DataArray* last = nullptr;
    for (const auto* array : layout.arrays) {
        if (array->kind != ArrayKind::LevelScript)
            continue;
        if (array->name.ends_with("_entry"))
            return array;
        if (!last || !array->isStatic || last->isStatic)
            last = array;
    }
    return last;
}

void loadSharedModels(Layout& layout, std::string_view script) {
    const auto& shared = layout.facts->sharedModels;
    if (const auto found = shared.find(script); found != shared.end())
        for (const auto& model : found->second)
            layout.loadedModels[model.number] = model;
}

/// Follows the level script as the game would, without running anything.
class Walker {
public:
    explicit Walker(Layout& layout) : layout_(layout) {}

    void walk(const DataArray* script, int depth = 0) {
        // Once for each area is enough, and ends any cycle.
        while (script && depth <= deepestLink && visited_.emplace(script, area_).second)
            script = walkCommands(*script, depth);
    }

    std::uint32_t areasOf(const DataArray& array, const Command& command) const {
        const auto found = areasOf_.find(&command);
        auto areas = found == areasOf_.end() ? 0 : found->second;
        for (std::size_t at = 0; at < layout_.areas.size(); ++at) {
            const auto& area = layout_.areas[at];
            if (area.collision == &array || area.macroObjects == &array ||
                (command.name == "MARIO_POS" && command.arguments[0].value == area.number))
                areas |= 1U << at;
        }
        return areas;
    }

private:
    const DataArray* target(const Command& command, ArrayKind kind) const {
        return layout_.findArray(command.arguments[0].name, kind, command.span.file);
    }

    /// Gives the script that it ends by jumping to, or null.
    const DataArray* walkCommands(const DataArray& script, int depth) {
        for (const auto& command : script.commands) {
            if (area_)
                areasOf_[&command] |= 1U << *area_;
            if (command.name == "JUMP")
                return follow(command);
            if (command.name == "RETURN" || command.name == "EXIT")
                break;
            if (command.name == "JUMP_LINK")
                walk(follow(command), depth + 1);
            else
                note(script, command);
        }
        return nullptr;
    }

    /// Null for one of the game's own scripts, whose models it loads.
    const DataArray* follow(const Command& jump) {
        const auto* script = target(jump, ArrayKind::LevelScript);
        if (!script)
            loadSharedModels(layout_, jump.arguments[0].name);
        return script;
    }

    void noteModel(const std::vector<Argument>& arguments) {
        const auto number = arguments[0].value.value_or(0);
        layout_.loadedModels[number] = {number, arguments[1].name,
                                        arguments.size() > 2 ? arguments[2].name : ""};
    }

    void note(const DataArray& script, const Command& command) {
        auto& areas = layout_.areas;
        if (command.name.starts_with("LOAD_MODEL_FROM_"))
            noteModel(command.arguments);
        if (command.name == "AREA" && areas.size() < maxAreas) {
            area_ = areas.size();
            areas.push_back(
                {static_cast<std::uint8_t>(command.arguments[0].value.value_or(0)), &script, &command});
        }
        if (!area_)
            return;
        auto& area = areas[*area_];
        if (command.name == "TERRAIN")
            area.collision = target(command, ArrayKind::Collision);
        else if (command.name == "MACRO_OBJECTS")
            area.macroObjects = target(command, ArrayKind::MacroObject);
        else if (command.name.find("WARP") != std::string::npos)
            area.warps.push_back(&command);
        if (command.name == "END_AREA") {
            area.end = area.script == &script ? &command : nullptr;
            area_.reset();
        }
    }

    Layout& layout_;
    std::optional<std::size_t> area_;
    std::set<std::pair<const DataArray*, std::optional<std::size_t>>> visited_;
    std::map<const Command*, std::uint32_t> areasOf_;
};

} // namespace

const DataArray* Layout::findArray(std::string_view name, ArrayKind kind, FileId from) const {
    const DataArray* found = nullptr;
    for (const auto* array : arrays)
        if (array->name == name && array->kind == kind && (!found || array->span.file == from))
            found = array;
    return found;
}

const AreaLayout* Layout::findArea(std::int64_t number) const {
    const auto found = std::ranges::find(areas, number, &AreaLayout::number);
    return found == areas.end() ? nullptr : &*found;
}

const AreaLayout* Layout::areaOf(const Entry& placed) const {
    return placed.areas == 0 ? nullptr : &areas[std::countr_zero(placed.areas)];
}

const Preset* presetOf(const Command& command, const Facts& facts) {
    const auto kind = entryKindOf(command.name);
    if ((kind != EntryKind::Macro && kind != EntryKind::Special) || !command.arguments[0].value)
        return nullptr;
    return findPreset(kind == EntryKind::Macro ? facts.macroPresets : facts.specialPresets,
                      *command.arguments[0].value);
}

Layout layOut(const ScannedFiles& scanned) {
    Layout layout{scanned.empty() ? factsOf({}, DiskReader()) : scanned[0]->facts};
    for (const auto& file : scanned)
        for (const auto& array : file->arrays)
            layout.arrays.push_back(&array);
    loadSharedModels(layout, "");
    Walker walker(layout);
    layout.entry = entryScriptOf(layout);
    walker.walk(layout.entry);

    std::map<PlacementId, std::uint32_t> counts;
    for (PlacementId arrayNumber = 0; const auto* array : layout.arrays) {
        ++arrayNumber;
        for (const auto& command : array->commands) {
            const auto* form = isScript(array->kind) ? findForm(array->kind, command.name) : nullptr;
            if (form && form->isHackerOnly && !layout.hackerCommand)
                layout.hackerCommand = &command;
            const auto kind = entryKindOf(command.name);
            if (!kind)
                continue;
            const auto areas = walker.areasOf(*array, command);
            const PlacementId area = *kind == EntryKind::Start ? 0 : std::countr_zero(areas);
            const auto group = arrayNumber << 36 | static_cast<PlacementId>(*kind) << 32 | area << 24;
            layout.entries.push_back(
                {*kind, group + counts[group]++, array, &command, areas, presetOf(command, *layout.facts)});
            if (*kind == EntryKind::Start && areas != 0)
                layout.startArea = std::countr_zero(areas);
        }
    }
    std::ranges::stable_sort(layout.entries, {}, &Entry::kind);
    return layout;
}

} // namespace diorama::sm64
