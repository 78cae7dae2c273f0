#include "core/base/text_file.h"
#include "core/level/values.h"
#include "plugins/papermario/files/editing.h"
#include "plugins/papermario/runtime/constants.h"
#include "plugins/papermario/types/stock.h"

#include <algorithm>
#include <set>

namespace diorama::papermario {
namespace {

/// With plain line ends, and without the indent of its first line.
std::string lifted(const ScannedFile& file, Span span, const Patches& patches = {}) {
    const auto source = file.textOf(span.file);
    const auto text = patched(source.at(span), span.offset, patches);
    const auto indent = source.indentAt(span.offset);
    std::vector<std::string> lines;
    for (const auto line : lineSpans(span.file, text)) {
        const auto own = text.substr(line.offset, line.length);
        lines.push_back(!lines.empty() && own.starts_with(indent) ? own.substr(indent.size()) : own);
    }
    return joinList(lines, "\n");
}

std::string indented(std::string_view text) {
    std::string result;
    for (const char character : text)
        result += character == '\n' ? "\n    " : std::string(1, character);
    return result;
}

double numberIn(const Changes& values, std::string_view field, double usual = 0) {
    const auto found = values.find(field);
    return found == values.end() ? usual : numberOf(found->second).value_or(usual);
}

/// Copies of the members of one group stay together.
struct NewGroup {
    /// Null unless it is a copy.
    const Group* copied = nullptr;
    /// What it is written before.
    Part user;
    std::string name;
    std::string entry;
    bool needsList = false;
    std::vector<std::string> records;
};

class Adder {
public:
    explicit Adder(Editing& editing) : editing_(editing), contents_(editing.contents) {
        for (const auto& npc : contents_.npcs)
            ids_.insert(static_cast<std::int64_t>(numberAt(npc.data, "id")));
        // Scripts also make NPCs, under ids that the map's header names.
        for (const auto& file : contents_.sources.files)
            for (const auto& [name, value] : file->written->enumerators)
                if (name.starts_with("NPC_") && !isGameName(name))
                    ids_.insert(value);
    }

    void add(const Edit::Add& add) {
        const auto* original = add.copyOf ? &editing_.placement(*add.copyOf) : nullptr;
        Changes changes;
        for (const auto& field : add.fields)
            if (field.name != "kind" && !(original && fieldValue(*original, field.name) == field.value))
                changes[field.name] = field.value;
        auto values = changes;
        for (const auto& field : original ? original->fields : std::vector<Field>())
            values.emplace(field.name, field.value);
        const auto type = formatValue(values["type"]);
        if (original ? contents_.findNpc(original->id) != nullptr : isNpcType(type))
            addNpc(type, original, changes, values);
        else
            addEntity(type, original, changes, values);
    }

    void finish() {
        for (const auto& group : newGroups_)
            write(group);
        if (newList_.empty())
            return;
        const auto& main = *contents_.mainScript();
        const auto name = main.whole.file->spell(freeName(*main.whole.file, "DefaultNPCs"));
        editing_.addBefore(main.whole,
                           fmt::format("NpcGroupList {} = {{\n{}    {{}}\n}};\n\n", name, newList_));
        insertInto(main, fmt::format("Call(MakeNpcs, false, Ref({}))", name));
    }

private:
    bool isGameName(std::string_view name) const {
        return std::ranges::find(gameNames_, name, &NamedValue::name) != gameNames_.end();
    }

    bool isNpcType(const std::string& type) const {
        return contents_.isNpcType(type) ||
               std::ranges::any_of(contents_.sources.files, [&](const auto& file) {
                   return contents_.isNpcType(file->namePrefix + type);
               });
    }

    std::string freeName(const ScannedFile& file, const std::string& stem) {
        for (int count = 1;; ++count) {
            auto name = file.namePrefix + (count == 1 ? stem : fmt::format("{}_{:02}", stem, count));
            const bool isTaken = std::ranges::any_of(contents_.sources.files, [&](const auto& other) {
                return other->written->declared.contains(name);
            });
            if (!isTaken && names_.insert(name).second)
                return name;
        }
    }

    std::int64_t freeId() {
        for (std::int64_t id = 0; id <= INT8_MAX; ++id)
            if (ids_.insert(id).second)
                return id;
        throw Refusal{"every NPC id from 0 to 127 is taken"};
    }

    const Script& requireMain() const {
        if (const auto* main = contents_.mainScript())
            return *main;
        throw Refusal{
            "the map has no script to make it in; open it with the files of its MapSettings and main script"};
    }

    /// After the script's last entity, since scripts know entities by their order, and before it stops or
    /// waits.
    static Span placeForMore(const Script& script) {
        const auto& all = script.instructions;
        const auto last = std::find_if(all.rbegin(), all.rend(),
                                       [](const auto& own) { return own.callee() == "MakeEntity"; });
        int depth = 0;
        for (auto at = all.begin(); at != all.end(); ++at) {
            constexpr std::array stops{Op::End,  Op::Return,     Op::Label,    Op::Goto,
                                       Op::Loop, Op::WaitFrames, Op::WaitSecs, Op::Jump};
            const auto& file = *script.whole.file;
            const bool startsText = (at == all.begin() || at[-1].site != at->site) &&
                                    file.texts.contains(at->site.file) &&
                                    isInPlace(file.token(script.whole.variable->value.first));
            if (at >= last.base() && depth == 0 && startsText &&
                std::ranges::any_of(stops, [&](Op op) { return at->is(op); }))
                return at->site;
            depth = std::max(depth + at->nesting(), 0);
        }
        throw Refusal{fmt::format("{} has no Return to put it before", script.whole.variable->name),
                      script.whole.variable->span};
    }

    void insertInto(const Script& script, const std::string& lines) {
        auto& place = placesForMore_[&script];
        place = place.file ? place : placeForMore(script);
        const auto text = script.whole.file->textOf(place.file);
        editing_.patches.push_back(text.linesBefore(place.offset, lines, text.indentAt(place.offset)));
    }

    /// Whether the macro use that writes this command writes no other.
    bool isAlone(const Script& script, const Instruction& own) {
        auto& counts = commandCounts_[&script];
        if (counts.empty())
            for (const auto& instruction : script.instructions)
                ++counts[instruction.site];
        return counts.at(own.site) == 1;
    }

    const Script& entityScript() const {
        for (const auto& file : contents_.sources.files)
            for (const auto& script : file->scripts)
                if (script.whole.variable->name.ends_with("MakeEntities"))
                    return script;
        return contents_.entities.empty() ? requireMain() : *contents_.entities.back().script;
    }

    /// The original's text with the changes made; empty if a macro keeps any of them from being made.
    template <class Change>
    static std::string copied(const ScannedFile& file, Span span, Change change) {
        try {
            const auto patches = change();
            return std::ranges::all_of(patches, [&](const Patch& patch) { return span.contains(patch.span); })
                       ? lifted(file, span, patches)
                       : "";
        } catch (const Refusal&) {
            return {};
        }
    }

    void addEntity(const std::string& type, const Placement* original, const Changes& changes,
                   Changes& values) {
        const auto* entity = original ? editing_.findEntity(original->id) : nullptr;
        const auto& script = entity ? *entity->script : entityScript();
        const auto& file = *script.whole.file;
        auto text = entity && isAlone(script, *entity->call)
                        ? copied(file, original->span,
                                 [&] { return changeEntity(editing_, *entity, changes, script.whole); })
                        : "";
        if (text.empty()) {
            text = fmt::format("Call(MakeEntity, Ref({})",
                               editing_.nameFor(type, "EntityBlueprint", script.whole));
            for (const auto& parameter : stockParameters(type))
                values.emplace(parameter.name,
                               parameter.label == "item" && type.find("Panel") != std::string::npos
                                   ? Value()
                                   : parameter.fallback);
            auto count = extraFields.size();
            while (count > 0 && values[std::string(extraFields[count - 1])] == Value())
                --count;
            std::vector<std::string> fields{"x", "y", "z", "yaw"};
            fields.insert(fields.end(), extraFields.begin(),
                          extraFields.begin() + static_cast<std::ptrdiff_t>(count));
            for (const auto& field : fields) {
                const auto* name = std::get_if<std::string>(&values[field]);
                if (name)
                    throw Refusal{fmt::format(
                        "its {} is {}, which cannot be copied; copy its line in the source", field, *name)};
                text += ", " + spellWord(type, field, values[field]);
            }
            text += ", MAKE_ENTITY_END)";
        }
        // A flag that two entities share would empty both.
        for (const auto& follower : entity ? entity->followers() : std::span<const Instruction>())
            if (isAlone(script, follower) && !follower.callee().ends_with("Flag"))
                text += "\n" + lifted(file, file.textOf(follower.site.file).withArguments(follower.site));
        insertInto(script, text);
    }

    /// The text of a member of another NPC of the same type, where the same macros can be seen.
    static std::string borrowed(const NpcRecord* model, const ScannedFile& file, std::string_view member) {
        if (!model || model->data.file != &file)
            return {};
        const auto part = partAt(model->data, member);
        for (const auto& item : listOf(model->data)->items)
            if (item.offset == part.offset && item.type->size() == part.type->size() &&
                isInPlace(file.token(item.lead)))
                return lifted(file, extentOf(file, item.first, item.end));
        return {};
    }

    std::string freshRecord(const std::string& type, const NpcRecord* model, const Changes& values,
                            const Part& user) {
        const auto settings = editing_.nameFor(type, "NpcSettings", user);
        auto part = contents_.sources.find(type);
        part = part ? part : contents_.sources.find(user.file->namePrefix + type);
        const auto ai = part ? aiOf(contents_.sources, *part).kind : AiKind::None;
        const Vec3 position{numberIn(values, "x"), numberIn(values, "y"), numberIn(values, "z")};
        const auto real = [](double value) {
            return spellNumber("", 0, value, {.kind = c::TypeKind::Floating});
        };
        auto text = fmt::format("{{\n    .id = {},\n    .pos = {{ {}, {}, {} }},\n    .yaw = {},\n",
                                numberIn(values, "id"), real(position.x), real(position.y), real(position.z),
                                numberIn(values, "yaw", 270));
        const auto usual = ai == AiKind::None     ? Territory::None
                           : ai == AiKind::Patrol ? Territory::Patrol
                                                  : Territory::Wander;
        const auto territory =
            static_cast<Territory>(numberIn(values, "territory", static_cast<double>(usual)));
        // A new one is given every point at its own position.
        if (territory != Territory::None)
            text +=
                fmt::format("    .territory = {},\n",
                            indented(spellTerritory(
                                territory, values.contains("territory") ? values : Changes(), position, ai)));
        if (const auto init = values.find("init"); init != values.end() && !formatValue(init->second).empty())
            text += fmt::format("    .init = &{},\n",
                                editing_.nameFor(formatValue(init->second), "EvtScript", user));
        text += fmt::format("    .settings = &{},\n", settings);
        const Changes usualTexts{
            {"flags", ai == AiKind::None ? "COMMON_PASSIVE_FLAGS" : "ENEMY_FLAG_IGNORE_ENTITY_COLLISION"},
            {"drops", "NO_DROPS"}};
        for (const std::string member : {"flags", "drops", "animations", "aiDetectFlags", "tattle"}) {
            auto own = borrowed(model, *user.file, member);
            const auto given = values.contains(member) ? numberOf(values.at(member)) : std::nullopt;
            if (given && !(!own.empty() && numberAt(model->data, member) == *given))
                own = *given == 0 && member != "flags"
                          ? ""
                          : spellNumber("", 0, *given, {.kind = c::TypeKind::Integer},
                                        *editing_.level.findSchema(member));
            if (own.empty() && usualTexts.contains(member))
                own = formatValue(usualTexts.at(member));
            if (!own.empty())
                text += fmt::format("    .{} = {},\n", member, indented(own));
        }
        return text + "}";
    }

    void addNpc(const std::string& type, const Placement* original, Changes changes, Changes values) {
        const auto sameType = std::ranges::find(editing_.level.placements, type, &Placement::type);
        const auto* like = original                                      ? original
                           : sameType == editing_.level.placements.end() ? nullptr
                                                                         : &*sameType;
        const auto* model = like ? contents_.findNpc(like->id) : nullptr;
        const auto lists = contents_.sources.allOf("NpcGroupList");
        const auto* group =
            model && !model->groups.empty() ? &contents_.groups[model->groups.front()] : nullptr;
        const auto user = group           ? group->entry.file->partOf(*group->entry.variable)
                          : lists.empty() ? requireMain().whole
                                          : lists.front();
        const auto& file = *user.file;
        changes["id"] = values["id"] = freeId();
        auto record =
            original && model->data.file == &file && isInPlace(file.token(listOf(model->data)->first))
                ? copied(file, original->span, [&] { return changeNpc(editing_, *model, changes, user); })
                : "";
        if (record.empty())
            record = freshRecord(type, model, values, user);
        const auto mates =
            std::ranges::find(newGroups_, original && group ? group : nullptr, &NewGroup::copied);
        if (mates != newGroups_.end() && mates->copied &&
            mates->records.size() < mates->copied->members.size())
            return mates->records.push_back(std::move(record));
        const auto stem = isIdentifier(shortName(type)) ? shortName(type) : "New";
        const auto name = file.spell(freeName(file, fmt::format("NpcData_{}", stem)));
        newGroups_.push_back({original ? group : nullptr,
                              user,
                              name,
                              spellGroup(name, group, values),
                              lists.empty() && !group,
                              {std::move(record)}});
    }

    void write(const NewGroup& group) {
        editing_.addBefore(group.user, group.records.size() == 1
                                           ? fmt::format("NpcData {} = {};\n\n", group.name, group.records[0])
                                           : fmt::format("NpcData {}[] = {{\n    {},\n}};\n\n", group.name,
                                                         indented(joinList(group.records, ",\n"))));
        if (group.needsList)
            newList_ += fmt::format("    {},\n", group.entry);
        else
            addToList(group.user, group.entry);
    }

    void addToList(const Part& list, const std::string& entry) {
        const auto& file = *list.file;
        const auto& items = list.variable->value.items;
        const auto end = std::ranges::find_if(items, [&](const c::WrittenValue& item) {
            return bytesOf({&file, list.variable, item.offset, item.type}).find_first_not_of('\0') ==
                       std::string::npos &&
                   item.items.size() < 2;
        });
        if (end == items.end() || !isInPlace(file.token(end->lead)))
            throw Refusal{fmt::format("{} does not end with {{}}", list.variable->name), list.variable->span};
        const auto site = file.token(end->lead).site;
        editing_.patches.push_back(file.textOf(site.file).insertionBefore(site, entry));
    }

    Editing& editing_;
    const Contents& contents_;
    const std::vector<NamedValue> gameNames_ = gameConstants("NPC_");
    std::set<std::int64_t> ids_;
    std::set<std::string> names_;
    std::map<const Script*, Span> placesForMore_;
    std::map<const Script*, std::map<Span, int>> commandCounts_;
    std::vector<NewGroup> newGroups_;
    /// The groups of a map that has no list yet.
    std::string newList_;
};

} // namespace

std::string spellGroup(std::string records, const Group* group, const Changes& values) {
    std::vector<std::string> words{records};
    if (const auto spot = group ? groupSpot(*group) : Spot(); spot.span.file && !spot.isLocked()) {
        words = group->entry.file->textOf(spot.span.file).argumentsOf(spot.span);
        words[0] = records.empty() ? words[0] : records;
    }
    constexpr std::array fields{"battle", "stage"};
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const auto old =
            group && index + 1 < words.size() ? numberOf(valueOf(partAt(group->entry, fields[index]))) : 0.0;
        const auto given = values.find(fields[index]);
        if (given == values.end() || std::holds_alternative<std::string>(given->second) ||
            numberIn(values, fields[index]) == old)
            continue;
        const auto number = static_cast<std::int64_t>(numberIn(values, fields[index]));
        words.resize(std::max(words.size(), index + 2), "0");
        // The macro adds 1 to the stage.
        words[index + 1] = index == 0 ? fmt::format("0x{:04X}", number) : std::to_string(number - 1);
    }
    return fmt::format("NPC_GROUP({})", joinList(words));
}

void addObjects(Editing& editing, const std::vector<Edit::Add>& adds, Diagnostics& diagnostics) {
    try {
        Adder adder(editing);
        for (const auto& add : adds)
            adder.add(add);
        adder.finish();
    } catch (const Refusal& refusal) {
        diagnostics.error(refusal.span, "cannot add the object: {}", refusal.reason);
    }
}

} // namespace diorama::papermario
