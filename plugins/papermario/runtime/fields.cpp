#include "plugins/papermario/runtime/fields.h"

#include "core/c/debug/fields.h"
#include "core/c/syntax/type.h"
#include "core/play/pokes.h"
#include "plugins/papermario/entities/entities.h"
#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/npc/encounters.h"
#include "plugins/papermario/player/state.h"

#include <algorithm>
#include <charconv>

namespace diorama::papermario {
namespace {

using Kind = ObjectSlot::Kind;

struct Place {
    const c::Type* type = nullptr;
    std::uint32_t offset = 0;
};

/// The number after `prefix`, if that is all and it is below `count`.
std::optional<std::uint32_t> indexAfter(std::string_view name, std::string_view prefix, std::uint32_t count) {
    std::uint32_t index = 0;
    if (!name.starts_with(prefix))
        return std::nullopt;
    const auto [end, error] = std::from_chars(name.data() + prefix.size(), name.data() + name.size(), index);
    return error == std::errc() && end == name.data() + name.size() && index < count ? std::optional(index)
                                                                                     : std::nullopt;
}

/// Follows a path such as "pos.x" or "decorationType[1]" to a number or a pointer.
std::optional<Place> findPlace(const Build& build, std::string_view record, std::string_view path) {
    Place place{build.program().namedTypes.find(record)->second};
    while (!path.empty()) {
        const auto part = path.substr(0, path.find_first_of(".[", 1));
        path.remove_prefix(part.size());
        if (place.type->is(c::TypeKind::Array) && part.ends_with(']')) {
            const auto index =
                indexAfter(part.substr(0, part.size() - 1), "[", place.type->count.value_or(0));
            if (!index)
                return std::nullopt;
            place = {place.type->base, place.offset + *index * place.type->base->size()};
            continue;
        }
        if (!place.type->record)
            return std::nullopt;
        const auto& members = place.type->record->members;
        const auto member = std::ranges::find(members, part.substr(part.starts_with('.')), &c::Member::name);
        if (member == members.end())
            return std::nullopt;
        place = {member->type, place.offset + member->offset};
    }
    return place.type->isScalar() ? std::optional(place) : std::nullopt;
}

template <class T>
Value readMember(const View& view, const T& object, std::string_view record, std::string_view path) {
    const auto place = findPlace(view.build, record, path);
    if (!place)
        return {};
    const auto stored = storedAs(*place->type);
    return valueIn({reinterpret_cast<const char*>(&object) + place->offset, stored.bytes}, stored.kind);
}

template <class T>
void writeMember(Host& host, const T& object, std::string_view record, std::string_view path,
                 const Value& value) {
    const auto place = findPlace(host.build, record, path);
    if (!place || place->type->isPointer())
        refuseUnstoredField();
    host.memory.writeBytes(host.pointerTo(object).address + place->offset,
                           bytesFor(value, storedAs(*place->type)));
}

void writeWord(std::int32_t& word, const Value& value) {
    word = static_cast<std::int32_t>(wholeWithin(value, INT32_MIN, INT32_MAX));
}

const NpcState::Slot& npcSlot(const View& view, int slot) {
    return view.arena.at<NpcState>(view.world.npcs).slots[slot];
}

Value playerField(const View& view, std::string_view name) {
    const auto& scripts = view.arena.at<ScriptState>(view.world.scripts);
    if (const auto index = indexAfter(name, "mapVar", 16))
        return std::int64_t{scripts.mapVars[*index]};
    if (const auto index = indexAfter(name, "mapFloat", 16))
        return wordAsFloat(scripts.mapVars[*index]);
    if (const auto index = indexAfter(name, "mapFlags", 3))
        return std::int64_t{static_cast<std::uint32_t>(scripts.mapFlags[*index])};
    if (name == "randSeed")
        return std::int64_t{view.world.randomState};
    if (name == "numScripts")
        return std::int64_t{maxScripts - std::ranges::count(view.ram.scripts, 0, &Evt::stateFlags)};
    if (name == "encounterState")
        return static_cast<std::int64_t>(view.arena.at<EncounterState>(view.world.encounters).phase);
    return name.starts_with("pos.") ? readMember(view, view.ram.player, "PlayerStatus", name) : Value();
}

Value npcField(const View& view, int slot, std::string_view name) {
    const auto enemy = npcSlot(view, slot).enemy;
    if (const auto index = indexAfter(name, "npcVar", 16); index && enemy)
        return std::int64_t{view.memory.view(enemy).varTable[*index]};
    if (const auto* script = name == "aiState" ? aiScriptOf(view, slot) : nullptr)
        return std::int64_t{script->functionTemp[0]};
    return readMember(view, view.ram.npcs[slot], "Npc", name);
}

} // namespace

std::vector<ObjectSlot> liveObjects(const View& view) {
    std::vector<ObjectSlot> objects(1);
    for (int slot = 0; slot < maxNpcs; ++slot)
        if (const auto id = npcSlot(view, slot).object)
            objects.push_back({id, Kind::Npc, slot});
    for (const auto& entity : liveEntities(view))
        objects.push_back({entity.id, Kind::Entity, entity.slot});
    std::ranges::sort(objects, {}, &ObjectSlot::id);
    return objects;
}

std::string npcType(const View& view, int slot) {
    if (const auto record = npcSlot(view, slot).record)
        return view.build.symbolAt(view.memory.view(record).settings.address);
    return view.ram.npcs[slot].flags & npc_flag::partner ? "partner" : "npc";
}

const Evt* aiScriptOf(const View& view, int slot) {
    if (const auto enemy = npcSlot(view, slot).enemy)
        for (const auto& script : view.ram.scripts)
            if (script.stateFlags && script.id == view.memory.view(enemy).aiScriptID)
                return &script;
    return nullptr;
}

bool isField(const Build& build, std::string_view name) {
    constexpr std::array plain{"kind", "aiState", "randSeed", "numScripts", "encounterState"};
    return std::ranges::find(plain, name) != plain.end() || indexAfter(name, "mapVar", 16) ||
           indexAfter(name, "mapFloat", 16) || indexAfter(name, "mapFlags", 3) ||
           indexAfter(name, "npcVar", 16) || findPlace(build, "Npc", name) ||
           findPlace(build, "Entity", name);
}

Value readField(const View& view, const ObjectSlot& object, std::string_view name) {
    if (name == "x" || name == "y" || name == "z")
        return readField(view, object, "pos." + std::string(name));
    if (name == "kind")
        return std::array{"player", "npc", "entity"}[static_cast<int>(object.kind)];
    if (object.kind == Kind::Entity)
        return readMember(view, view.ram.entities[object.slot], "Entity", name);
    return object.kind == Kind::Npc ? npcField(view, object.slot, name) : playerField(view, name);
}

void writeField(Host& host, const ObjectSlot& object, std::string_view name, const Value& value) {
    if (name == "x" || name == "y" || name == "z")
        return writeField(host, object, "pos." + std::string(name), value);
    if (name == "npcID" || name == "listIndex")
        throw PokeRefusal{"the game finds it by that number"};
    if (object.kind == Kind::Entity)
        return writeMember(host, host.ram.entities[object.slot], "Entity", name, value);
    if (object.kind == Kind::Player) {
        if (const auto index = indexAfter(name, "mapVar", 16))
            return writeWord(scriptState(host).mapVars[*index], value);
        if (!name.starts_with("pos."))
            refuseUnstoredField();
        writeMember(host, host.ram.player, "PlayerStatus", name, value);
        playerState(host).rest = host.ram.player.pos;
        return;
    }
    const auto view = host.view();
    const auto enemy = npcSlot(view, object.slot).enemy;
    if (const auto index = indexAfter(name, "npcVar", 16); index && enemy)
        return writeWord(host.at(enemy).varTable[*index], value);
    if (const auto* script = name == "aiState" ? aiScriptOf(view, object.slot) : nullptr)
        return writeWord(host.at(host.pointerTo(*script)).functionTemp[0], value);
    writeMember(host, host.ram.npcs[object.slot], "Npc", name, value);
}

} // namespace diorama::papermario
