#include "plugins/papermario/files/patch.h"

#include "core/level/validate.h"
#include "core/level/values.h"
#include "plugins/papermario/files/editing.h"
#include "plugins/papermario/types/attributes.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

namespace diorama::papermario {
namespace {

void change(Editing& editing, PlacementId id, const Changes& changes) {
    if (changes.contains("kind"))
        throw Refusal{
            "an NPC cannot become an entity, nor an entity an NPC; add the one and remove the other"};
    const auto* npc = editing.contents.findNpc(id);
    const auto* entity = editing.findEntity(id);
    for (auto& patch : npc ? changeNpc(editing, *npc, changes, npc->data)
                           : changeEntity(editing, *entity, changes, entity->script->whole))
        if (patch.span.length == 0)
            editing.patches.push_back(std::move(patch));
        else
            editing.addOnce(std::move(patch));
    if (!npc || (!changes.contains("battle") && !changes.contains("stage")))
        return;
    if (npc->groups.empty())
        throw Refusal{"it is in no NPC_GROUP, which is what holds a battle"};
    const auto& group = editing.contents.groups[npc->groups.front()];
    const auto spot = groupSpot(group);
    if (spot.isLocked())
        throw Refusal{"its group is locked: " + spot.reason(), spot.span};
    editing.addOnce({spot.span, spellGroup("", &group, changes)});
}

using Removed = std::unordered_set<PlacementId>;
/// The macro uses that write commands.
using Sites = std::set<std::pair<const Script*, Span>>;

std::span<const Instruction> commandsOf(const EntityCall& entity) {
    return {entity.call, entity.followers().size() + 1};
}

/// Of the scripts that lose an entity.
Sites stayingSites(const Contents& contents, const Removed& removed) {
    std::unordered_set<const Instruction*> going;
    std::set<const Script*> scripts;
    for (const auto& entity : contents.entities) {
        if (!removed.contains(entity.id))
            continue;
        scripts.insert(entity.script);
        for (const auto& own : commandsOf(entity))
            going.insert(&own);
    }
    Sites staying;
    for (const auto* script : scripts)
        for (const auto& instruction : script->instructions)
            if (!going.contains(&instruction))
                staying.emplace(script, instruction.site);
    return staying;
}

void removeEntity(Editing& editing, const EntityCall& entity, const Sites& staying) {
    for (const auto& own : commandsOf(entity)) {
        const auto text = entity.script->whole.file->textOf(own.site.file);
        if (staying.contains({entity.script, own.site}))
            throw Refusal{fmt::format("{} writes other commands with it; change that macro, or write it out",
                                      text.at(own.site)),
                          own.site};
        editing.addOnce(text.removal(text.withArguments(own.site)));
    }
}

/// Where the variable is named, other than in its declarations and in these texts. No file if nowhere.
Span otherUseOf(const Contents& contents, std::string_view name, const std::vector<Span>& going) {
    for (const auto& file : contents.sources.files) {
        const auto& tokens = file->written->tokens();
        for (std::size_t at = 1; at < tokens.size(); ++at)
            if (tokens[at].text == name && tokens[at - 1].text != "NpcData" &&
                std::ranges::none_of(going, [&](Span span) { return span.contains(tokens[at].site); }))
                return tokens[at].site;
    }
    return {};
}

void removeNpc(Editing& editing, const NpcRecord& npc, const Removed& removed) {
    const auto& file = *npc.data.file;
    const auto& variable = *npc.data.variable;
    const auto& list = *listOf(npc.data);
    const bool isLast = std::ranges::all_of(editing.contents.npcs, [&](const NpcRecord& other) {
        return other.data.variable != &variable || removed.contains(other.id);
    });
    const auto span =
        isLast ? extentOf(file, variable.first, variable.end) : extentOf(file, list.lead, list.end);
    const auto before = (isLast ? variable.first : list.lead) - 1;
    if (!span.file || span.contains(file.token(before).site) ||
        span.contains(file.token(isLast ? variable.end : list.end).site) ||
        (isLast && file.token(variable.end - 1).kind != c::Tok::Semicolon))
        throw Refusal{"other records are written with it, by one macro or in one declaration; write it out",
                      span};
    std::vector<Span> going{span};
    for (const auto& group : editing.contents.groups) {
        if (targetOf(partAt(group.entry, "npcs")) != variable.name)
            continue;
        const auto spot = groupSpot(group);
        if (spot.isLocked())
            throw Refusal{
                fmt::format("its group counts the records itself, with {}; change that first", spot.lockedBy),
                spot.span};
        going.push_back(spot.span);
        if (isLast)
            editing.addOnce(group.entry.file->textOf(spot.span.file).removal(spot.span));
    }
    if (const auto use = isLast ? otherUseOf(editing.contents, variable.name, going) : Span(); use.file)
        throw Refusal{fmt::format("{} is still used here", variable.name), use};
    const auto text = file.textOf(span.file);
    editing.addOnce(isLast ? text.paragraphRemoval(span) : text.removal(span));
}

void setAttribute(Editing& editing, RecordWriter& writer, const std::string& type, const std::string& name,
                  const Value& value) {
    const auto record = editing.contents.sources.find(type);
    if (!record)
        throw Refusal{"the map's own files do not define that type"};
    const auto members = membersOfType(editing.contents.sources, *record);
    const auto member = std::ranges::find(members, name, &TypeMember::path);
    if (member == members.end() || !listOf(member->record))
        throw Refusal{"it has no such attribute", record->variable->span};
    const auto part = partAt(member->record, name);
    const auto spot = spotOf(part);
    const auto number = numberOf(value);
    if (const auto reason = whyUnfit(value, *member->schema); reason || spot.isLocked())
        throw Refusal{reason.value_or(spot.reason()), spot.span};
    if (number != numberOf(valueOf(part)))
        writer.set(member->record, name,
                   number ? spellNumber(part.file->textOf(spot.span.file).at(spot.span),
                                        numberOf(valueOf(part)), *number, *part.type, *member->schema)
                          : "");
}

void setAttributes(Editing& editing, const Edit& edit, Diagnostics& diagnostics) {
    auto all = edit.attributes;
    for (const auto& [type, dimension] : edit.overrides)
        all.push_back({type, dimension.name, static_cast<std::int64_t>(std::llround(dimension.value))});
    RecordWriter writer;
    for (const auto& [type, name, value] : all) {
        try {
            setAttribute(editing, writer, type, name, value);
        } catch (const Refusal& refusal) {
            diagnostics.error(refusal.span, "cannot set {} of {}: {}", name, type, refusal.reason);
        }
    }
    std::ranges::move(writer.patches(), std::back_inserter(editing.patches));
}

/// A file that is included twice gives two objects from one text.
void refuseOverlaps(Patches patches, Diagnostics& diagnostics) {
    std::ranges::stable_sort(patches, {}, &Patch::span);
    for (std::size_t at = 1; at < patches.size(); ++at)
        if (patches[at].span.file == patches[at - 1].span.file &&
            patches[at].span.offset < patches[at - 1].span.end())
            diagnostics.error(patches[at].span,
                              "two of the changes rewrite this text; make them one at a time");
}

void warnOfIndices(const Contents& contents, Diagnostics& diagnostics) {
    for (const auto& file : contents.sources.files)
        for (const auto& token : file->written->tokens())
            if (token.macro == "EVT_ENTITY_INDEX") {
                diagnostics.warning(token.site,
                                    "the entities after a removed one move up a slot; check this index");
                return;
            }
}

} // namespace

Patches patchLevel(const Level& level, const Edit& edit, Diagnostics& diagnostics) {
    Editing editing(level);
    const auto attempt = [&](std::string_view verb, PlacementId id, const auto& action) {
        try {
            action();
        } catch (const Refusal& refusal) {
            const auto& placement = editing.placement(id);
            diagnostics
                .error(refusal.span.file ? refusal.span : placement.span, "cannot {} {}: {}", verb,
                       objectName(level, placement), refusal.reason)
                .placement = id;
        }
    };
    std::map<PlacementId, Changes> changes;
    for (const auto& [id, field, value] : edit.sets) {
        const auto old = fieldValue(editing.placement(id), field);
        if (old != value && !(numberOf(old) && numberOf(old) == numberOf(value)))
            changes[id][field] = value;
    }
    for (const auto& entry : changes)
        attempt("change", entry.first, [&] { change(editing, entry.first, entry.second); });
    if (!edit.adds.empty())
        addObjects(editing, edit.adds, diagnostics);
    const Removed removed(edit.removes.begin(), edit.removes.end());
    const auto staying = stayingSites(editing.contents, removed);
    for (const auto id : edit.removes)
        attempt("remove", id, [&] {
            if (const auto* npc = editing.contents.findNpc(id))
                removeNpc(editing, *npc, removed);
            else
                removeEntity(editing, *editing.findEntity(id), staying);
        });
    if (std::ranges::any_of(edit.removes, [&](PlacementId id) { return editing.findEntity(id); }))
        warnOfIndices(editing.contents, diagnostics);
    setAttributes(editing, edit, diagnostics);
    refuseOverlaps(editing.patches, diagnostics);
    return std::move(editing.patches);
}

} // namespace diorama::papermario
