// Which commands an edit rewrites, removes and adds, and where the new ones go.
#include "plugins/sm64/files/patch.h"

#include "core/c/written/source_text.h"
#include "core/level/validate.h"
#include "plugins/sm64/files/read.h"
#include "plugins/sm64/files/rewrite.h"
#include "plugins/sm64/files/spelling.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// Fast64 writes the script anew at each export, and keeps only what is inside its blocks.
constexpr std::string_view endOfKeptCommands = "/* Fast64 end persistent block [area commands] */";

const Command* findLast(const DataArray& array, std::string_view prefix) {
    const auto found =
        std::find_if(array.commands.rbegin(), array.commands.rend(), [&](const Command& command) {
            return command.isInPlace && command.name.starts_with(prefix);
        });
    return found == array.commands.rend() ? nullptr : &*found;
}

std::string_view countCommandOf(EntryKind kind) {
    return kind == EntryKind::Special ? "COL_SPECIAL_INIT" : "COL_WATER_BOX_INIT";
}

class Patcher {
public:
    Patcher(const Level& level, Diagnostics& diagnostics)
        : level_(level), reading_(readingOf(level)), layout_(reading_.layout), index_(level),
          diagnostics_(diagnostics) {}

    Patches patch(const Edit& edit) {
        std::map<PlacementId, Changes> changes;
        for (const auto& set : edit.sets)
            changes[set.placement][set.field] = orFallback(set.field, set.value);
        for (auto& [id, own] : changes)
            change(*index_.find(id), std::move(own));
        for (const auto id : edit.removes)
            remove(*index_.find(id));
        for (const auto& add : edit.adds)
            addPlacement(add);
        for (const auto& [list, pending] : lists_)
            finishList(*list.first, list.second, pending);
        std::ranges::stable_sort(patches_, {}, &Patch::span);
        // Two objects may lead through one warp.
        const auto repeats = std::ranges::unique(patches_, [](const Patch& left, const Patch& right) {
            return left.span == right.span && left.span.length != 0;
        });
        patches_.erase(repeats.begin(), repeats.end());
        return std::move(patches_);
    }

private:
    /// What happens to a list of collision data that has its count before it.
    struct CountedList {
        int removed = 0;
        std::vector<std::string> added;
    };

    Value orFallback(const std::string& field, const Value& value) const {
        const auto* schema = level_.findSchema(field);
        return schema && std::holds_alternative<std::monostate>(value) ? schema->fallback : value;
    }

    SourceText textOf(Span span) const { return {span.file, *reading_.texts.at(span.file)}; }

    bool isEditable(const Placement& placement) {
        const bool isInPlace = entryOf(level_, placement).command->isInPlace;
        if (!isInPlace)
            diagnostics_
                .error(placement.span, "{} is written by a macro, so change it in the source",
                       objectName(level_, placement))
                .placement = placement.id;
        return isInPlace;
    }

    /// Whether the command is all that there is of it, so that it can be removed or copied.
    bool standsAlone(const Placement& placement) {
        const auto& entry = entryOf(level_, placement);
        const auto* preset = entry.preset;
        if (entry.kind == EntryKind::Start)
            diagnostics_.error(placement.span, "a level has just one MARIO_POS; move it instead");
        else if (preset && preset->extraValues() == 3)
            diagnostics_.error(placement.span, "{} has values after its macro, so change it in the source",
                               objectName(level_, placement));
        else
            return isEditable(placement);
        return false;
    }

    void change(const Placement& placement, Changes changes) {
        const auto& entry = entryOf(level_, placement);
        changeWarp(entry, changes);
        const auto* area = layout_.areaOf(entry);
        const bool isMoved =
            changes.contains("area") && (!area || integerIn(changes, "area") != area->number);
        if (isMoved && entry.kind != EntryKind::Start) {
            if (copy(placement, std::move(changes)))
                remove(placement);
        } else if (isEditable(placement) && (!isMoved || areaFor(changes, nullptr))) {
            std::ranges::move(rewriteCommand(level_, placement, changes, diagnostics_),
                              std::back_inserter(patches_));
        }
    }

    void changeWarp(const Entry& entry, Changes& changes) {
        const auto* warp = warpOf(entry, layout_);
        for (std::size_t at = 0; warp && at < warpFields.size(); ++at) {
            const auto& argument = warp->arguments[at + 1];
            const auto value = integerIn(changes, warpFields[at], -1);
            changes.erase(std::string(warpFields[at]));
            if (value < 0 || value == argument.value)
                continue;
            if (!warp->isInPlace)
                diagnostics_.error(warp->span, "this warp is written by a macro, so change it in the source");
            else
                patches_.push_back(
                    {argument.span, at == 0 ? levelName(value)
                                            : spellNumber(textOf(argument.span).at(argument.span), value)});
        }
    }

    std::string levelName(std::int64_t value) const {
        const auto& names = level_.findSchema(warpFields[0])->names;
        const auto found = std::ranges::find(names, value, &NamedValue::value);
        return found == names.end() ? std::to_string(value) : found->name;
    }

    void remove(const Placement& placement) {
        if (!standsAlone(placement))
            return;
        const auto& entry = entryOf(level_, placement);
        patches_.push_back(textOf(placement.span).removal(placement.span));
        if (entry.array->kind == ArrayKind::Collision)
            ++lists_[{entry.array, entry.kind}].removed;
    }

    const AreaLayout* areaFor(const Changes& fields, const AreaLayout* otherwise) {
        if (!fields.contains("area") && otherwise)
            return otherwise;
        const auto number =
            integerIn(fields, "area", std::get<std::int64_t>(level_.findSchema("area")->fallback));
        const auto* area = layout_.findArea(number);
        if (!area)
            diagnostics_.error(layout_.entry ? layout_.entry->span : Span(), "the level has no AREA {}",
                               number);
        return area;
    }

    void addPlacement(const Edit::Add& add) {
        Changes fields;
        for (const auto& field : add.fields)
            if (level_.findSchema(field.name) && !field.name.starts_with("warp"))
                fields[field.name] = orFallback(field.name, field.value);
        if (add.copyOf) {
            copy(*index_.find(*add.copyOf), std::move(fields));
        } else if (const auto command = newCommand(level_, fields, diagnostics_)) {
            if (const auto* area = areaFor(fields, nullptr))
                insert(*command, *area);
        }
    }

    bool copy(const Placement& placement, Changes changes) {
        if (!standsAlone(placement))
            return false;
        const auto& entry = entryOf(level_, placement);
        const auto* home = layout_.areaOf(entry);
        const auto* area = changes.contains("area") ? areaFor(changes, home) : home;
        if (changes.erase("area") != 0 && !area)
            return false;
        const auto span = placement.span;
        const NewCommand command{entry.kind,
                                 patched(textOf(span).at(span), span.offset,
                                         rewriteCommand(level_, placement, changes, diagnostics_))};
        if (area != home)
            insert(command, *area);
        else if (entry.array->kind == ArrayKind::Collision)
            lists_[{entry.array, entry.kind}].added.push_back(command.text);
        else if (!area || area->script != entry.array || !insertInKeptBlock(command.text, *area))
            insertAfter(*lastLike(entry.kind, entry.array, area), command.text);
        return true;
    }

    const Command* lastLike(EntryKind kind, const DataArray* array, const AreaLayout* area) const {
        const auto found =
            std::find_if(layout_.entries.rbegin(), layout_.entries.rend(), [&](const Entry& entry) {
                return entry.kind == kind && entry.array == array && layout_.areaOf(entry) == area &&
                       entry.command->isInPlace;
            });
        return found == layout_.entries.rend() ? nullptr : found->command;
    }

    void insertAfter(const Command& neighbour, std::string_view text, bool deeper = false) {
        patches_.push_back(textOf(neighbour.span).insertionAfter(neighbour.span, text, deeper));
    }

    /// Only if no object follows the block, since a new placement goes after the others.
    bool insertInKeptBlock(std::string_view text, const AreaLayout& area) {
        const auto* last = lastLike(EntryKind::Object, area.script, &area);
        const auto from = (last ? last : area.begin)->span;
        if (!area.end || area.end->span.file != from.file)
            return false;
        const auto at = reading_.texts.at(from.file)->find(endOfKeptCommands, from.end());
        if (at >= area.end->span.offset)
            return false;
        patches_.push_back(textOf(from).insertionBefore({from.file, static_cast<std::uint32_t>(at)}, text));
        return true;
    }

    void insert(const NewCommand& command, const AreaLayout& area) {
        const auto lacks = [&](std::string_view what) {
            diagnostics_.error(area.begin->span,
                               "cannot add the object: area {} has no {} in the level's files", area.number,
                               what);
        };
        if (command.kind == EntryKind::Start) {
            insertStart(command.text);
        } else if (command.kind == EntryKind::Macro) {
            const auto* end = area.macroObjects ? findLast(*area.macroObjects, "MACRO_OBJECT_END") : nullptr;
            if (!end)
                return lacks("MACRO_OBJECTS array");
            patches_.push_back(textOf(end->span).insertionBefore(end->span, command.text));
        } else if (command.kind != EntryKind::Object) {
            if (!area.collision)
                return lacks("TERRAIN array");
            lists_[{area.collision, command.kind}].added.push_back(command.text);
        } else if (!insertInKeptBlock(command.text, area)) {
            const auto* last = lastLike(EntryKind::Object, area.script, &area);
            if (!last && !area.begin->isInPlace)
                return lacks("AREA command");
            insertAfter(last ? *last : *area.begin, command.text, !last);
        }
    }

    void insertStart(std::string_view text) {
        const auto* anchor = findLast(*layout_.entry, "FREE_LEVEL_POOL");
        anchor = anchor ? anchor : findLast(*layout_.entry, "END_AREA");
        const auto& entries = layout_.entries;
        if (!entries.empty() && entries.back().kind == EntryKind::Start)
            diagnostics_.error(entries.back().command->span,
                               "a level has just one MARIO_POS; move it instead");
        else if (!anchor)
            diagnostics_.error(layout_.entry->span,
                               "MARIO_POS goes after an END_AREA, and this script has none");
        else
            insertAfter(*anchor, text);
    }

    void finishList(const DataArray& array, EntryKind kind, const CountedList& list) {
        const auto* count = findLast(array, countCommandOf(kind));
        const auto* end = findLast(array, "COL_END");
        const bool isKnown = count ? count->arguments[0].value &&
                                         std::ranges::count(array.commands, count->name, &Command::name) == 1
                                   : end && list.removed == 0;
        if (!isKnown) {
            diagnostics_.error(array.span, "'{}' needs one plain {} for this change", array.name,
                               countCommandOf(kind));
            return;
        }
        auto added = list.added;
        const auto* next = end;
        if (count) {
            const auto& number = count->arguments[0];
            const auto total = *number.value + std::ssize(added) - list.removed;
            if (total != number.value)
                patches_.push_back({number.span, spellNumber(textOf(number.span).at(number.span), total)});
            const auto* last = array.commands.data() + array.commands.size();
            next = std::find_if(count + 1, last,
                                [](const Command& command) { return leadingValue(command.name); });
            next = next == last ? nullptr : next;
        } else {
            added.insert(added.begin(), fmt::format("{}({})", countCommandOf(kind), added.size()));
        }
        for (const auto& text : added)
            if (next && next->isInPlace)
                patches_.push_back(textOf(next->span).insertionBefore(next->span, text));
            else
                diagnostics_.error(array.span, "'{}' needs a plain COL_END() for this change", array.name);
    }

    const Level& level_;
    const Reading& reading_;
    const Layout& layout_;
    PlacementIndex index_;
    Diagnostics& diagnostics_;
    std::map<std::pair<const DataArray*, EntryKind>, CountedList> lists_;
    Patches patches_;
};

} // namespace

Patches patchPlacements(const Level& level, const Edit& edit, Diagnostics& diagnostics) {
    return Patcher(level, diagnostics).patch(edit);
}

} // namespace diorama::sm64
