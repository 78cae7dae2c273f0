#include "plugins/papermario/files/contents.h"

#include "core/base/readers.h"
#include "plugins/papermario/files/reading.h"
#include "plugins/papermario/runtime/constants.h"

#include <algorithm>
#include <mutex>

namespace diorama::papermario {
namespace {

constexpr std::uint32_t endOfArguments = 0x80000000;

/// It lasts while the variable keeps its name, and those before it in the variable stay.
PlacementId idFor(const Part& holder, std::size_t ordinal) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char letter : fmt::format("{}/{}", holder.file->file.name(), holder.variable->name))
        hash = (hash ^ static_cast<std::uint8_t>(letter)) * 0x100000001B3;
    return (hash >> 24 << 12) + ordinal + 1;
}

/// `searches` counts down, since scripts may start each other many times over.
Ai aiIn(const Sources& sources, const Script* script, int depth, int& searches) {
    if (!script || depth > 2)
        return {};
    for (const auto& instruction : script->instructions) {
        const bool starts =
            instruction.is(Op::Exec) || instruction.is(Op::ExecWait) || instruction.is(Op::Jump);
        if ((starts || !instruction.target(1).empty()) && --searches < 0)
            break;
        if (starts)
            if (const auto ai = aiIn(sources, sources.findScript(instruction.target(0)), depth + 1, searches);
                ai.kind != AiKind::None)
                return ai;
        if (!instruction.is(Op::Call) || instruction.target(1).empty())
            continue;
        const auto settings = sources.find(instruction.target(1), script->whole.file);
        if (!settings || !settings->type->record)
            continue;
        if (settings->variable->typeName == "GuardAISettings")
            return {AiKind::Guard, *settings};
        if (settings->variable->typeName == "MobileAISettings")
            return {instruction.callee().find("Patrol") == std::string::npos ? AiKind::Wander
                                                                             : AiKind::Patrol,
                    *settings};
    }
    return {};
}

Territory territoryOf(const Part& data, AiKind ai) {
    if (listOf(partAt(data, "territory.patrol")))
        return Territory::Patrol;
    if (listOf(partAt(data, "territory.wander")))
        return Territory::Wander;
    const bool isEmpty = bytesOf(partAt(data, "territory")).find_first_not_of('\0') == std::string::npos;
    return isEmpty ? Territory::None : ai == AiKind::Patrol ? Territory::Patrol : Territory::Wander;
}

void findNpcs(Contents& contents) {
    for (const auto& whole : contents.sources.allOf("NpcData")) {
        std::size_t ordinal = 0;
        for (const auto& data : recordsOf(whole)) {
            if (!data.type->record || !listOf(data))
                continue;
            const auto settings = contents.sources.find(targetOf(partAt(data, "settings")), data.file);
            const auto ai = settings ? aiOf(contents.sources, *settings).kind : AiKind::None;
            contents.npcs.push_back({idFor(whole, ordinal++), data, territoryOf(data, ai), ai});
        }
    }
}

void findGroups(Contents& contents) {
    auto lists = contents.sources.allOf("NpcGroupList");
    std::ranges::copy(contents.sources.allOf("NpcGroup"), std::back_inserter(lists));
    for (const auto& list : lists)
        for (const auto& entry : recordsOf(list)) {
            const auto pointer = stepInto(entry, "npcs");
            if (!pointer || targetOf(*pointer).empty())
                continue;
            const auto records = contents.sources.find(targetOf(*pointer), entry.file);
            const auto start = pointer->leaf()->bits;
            const auto count = numberAt(entry, "npcCount");
            auto& group = contents.groups.emplace_back(Group{entry});
            for (std::size_t index = 0; records && index < contents.npcs.size(); ++index) {
                auto& npc = contents.npcs[index];
                if (npc.data.variable == records->variable && npc.data.offset >= start &&
                    static_cast<double>(npc.data.offset - start) < count * npc.data.type->size()) {
                    group.members.push_back(index);
                    npc.groups.push_back(contents.groups.size() - 1);
                }
            }
        }
}

} // namespace

std::size_t EntityCall::extraCount() const {
    auto end = std::size_t{FirstExtra};
    const auto& words = call->arguments;
    while (end < words.size() &&
           !(words[end].isKnown && static_cast<std::uint32_t>(words[end].bits) == endOfArguments))
        ++end;
    return end - FirstExtra;
}

std::span<const Instruction> EntityCall::followers() const {
    const auto* end = call + 1;
    const auto* last = script->instructions.data() + script->instructions.size();
    while (end != last && (end->callee().starts_with("Assign") || end->callee() == "SetEntityCullMode" ||
                           end->callee() == "UseDynamicShadow"))
        ++end;
    return {call + 1, end};
}

const NpcRecord* Contents::findNpc(PlacementId id) const {
    const auto found = std::ranges::find(npcs, id, &NpcRecord::id);
    return found == npcs.end() ? nullptr : &*found;
}

const Script* Contents::mainScript() const {
    for (const auto& settings : sources.allOf("MapSettings"))
        if (const auto main = stepInto(settings, "main"))
            return sources.findScript(targetOf(*main), settings.file);
    return nullptr;
}

bool Contents::isNpcType(std::string_view type) const {
    const auto part = sources.find(type);
    return part ? part->variable->typeName == "NpcSettings" : type.find("NpcSettings") != std::string::npos;
}

Contents findContents(Sources sources) {
    Contents contents{std::move(sources)};
    findNpcs(contents);
    findGroups(contents);
    for (const auto& file : contents.sources.files)
        for (const auto& script : file->scripts) {
            std::size_t ordinal = 0;
            for (const auto& instruction : script.instructions)
                if (instruction.callee() == "MakeEntity" && instruction.arguments.size() > EntityCall::Yaw)
                    contents.entities.push_back({idFor(script.whole, ordinal++), &script, &instruction});
        }
    return contents;
}

const Contents& contentsOf(const Level& level) {
    return *readingOf(level)->contents;
}

Ai aiOf(const Sources& sources, const Part& npcSettings) {
    const auto script = stepInto(npcSettings, "ai");
    int searches = 500;
    return script ? aiIn(sources, sources.findScript(targetOf(*script), npcSettings.file), 0, searches)
                  : Ai();
}

std::string_view shortName(std::string_view type) {
    for (const std::string_view word : {"NpcSettings_", "Entity_"})
        if (const auto at = type.find(word); at != std::string::npos && at + word.size() < type.size())
            return type.substr(at + word.size());
    return type;
}

std::vector<NamedValue> gameConstants(std::string_view prefix) {
    // Each reading asks for the same few, among thousands.
    static std::mutex mutex;
    static std::map<std::string, std::vector<NamedValue>> byPrefix;
    const std::scoped_lock lock(mutex);
    const auto [entry, isNew] = byPrefix.try_emplace(std::string(prefix));
    if (isNew)
        for (const auto& [name, value] : stockEntities().files.front()->written->enumerators)
            if (name.starts_with(prefix))
                entry->second.push_back({std::string(name), value});
    return entry->second;
}

const Sources& stockEntities() {
    static const auto sources =
        scanSources({.files = {FileId(":/papermario/library/entities.c")}}, DiskReader(), nullptr);
    return sources;
}

} // namespace diorama::papermario
