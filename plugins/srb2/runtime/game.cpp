#include "plugins/srb2/runtime/game.h"
#include "plugins/srb2/lua/game/image.h"

#include <algorithm>
#include <utility>

namespace diorama::srb2 {
namespace {

constexpr std::uint32_t usualSeed = 0xBADE4404;
constexpr std::uint32_t mostObjects = 200'000;
constexpr std::size_t mostSteps = 8'000'000, furtherStepsPerThing = 2000;

Span sourceIn(const std::map<std::int32_t, Source>& sources, std::int32_t number) {
    const auto source = sources.find(number);
    return source == sources.end() ? Span{} : source->second.span;
}

/// With the slots that are still free.
template <class Info>
Arena::Offset copyTable(Arena& arena, const std::vector<Info>& table, const Names& names) {
    const auto copy = arena.allocate(sizeof(Info) * static_cast<std::size_t>(names.capacity()));
    std::uninitialized_fill_n(&arena.at<Info>(copy), names.capacity(), Info());
    std::ranges::copy(table, &arena.at<Info>(copy));
    return copy;
}

} // namespace

void createWorld(const Build& build, Arena& arena) {
    if (const auto& image = build.definitions().lua)
        arena.restore(image->arena);
    else
        arena.create<World>();
    auto& world = arena.at<World>(0);
    world.random = build.seed ? build.seed : usualSeed;
    world.cells = arena.allocate(sizeof(Arena::Offset) * static_cast<std::size_t>(build.ground->cellCount()));
}

Game::Game(const Build& from, Arena& memory, Observer& listener)
    : build(from), definitions(from.definitions()), ground(*from.ground), arena(memory),
      world(memory.at<World>(0)), observer(listener) {
    findTables();
}

void Game::findTables() {
    const auto sizeOf = [](const Names& names) { return static_cast<std::size_t>(names.capacity()); };
    types_ = definitions.types;
    states_ = definitions.states;
    if (world.editedTypes)
        types_ = {&arena.at<TypeInfo>(world.editedTypes), sizeOf(definitions.typeNames)};
    if (world.editedStates)
        states_ = {&arena.at<StateInfo>(world.editedStates), sizeOf(definitions.stateNames)};
}

TypeInfo& Game::editType(std::int32_t number) {
    if (!world.editedTypes)
        world.editedTypes = copyTable(arena, definitions.types, definitions.typeNames);
    findTables();
    return (&arena.at<TypeInfo>(world.editedTypes))[number];
}

StateInfo& Game::editState(std::int32_t number) {
    if (!world.editedStates)
        world.editedStates = copyTable(arena, definitions.states, definitions.stateNames);
    findTables();
    return (&arena.at<StateInfo>(world.editedStates))[number];
}

const TypeInfo& Game::unusedType(std::int32_t number) const {
    if (number < 0 || number >= definitions.typeNames.capacity())
        halt(fmt::format("there is no object type {}", number));
    return definitions.type(number);
}

const StateInfo& Game::unusedState(std::int32_t number) const {
    if (number < 0 || number >= definitions.stateNames.capacity())
        halt(fmt::format("there is no state {}", number));
    return definitions.state(number);
}

const Thing* Game::spawnpoint(const Mobj& object) const {
    return object.spawnpoint < 0 ? nullptr : &build.things[static_cast<std::size_t>(object.spawnpoint)];
}

std::int32_t Game::argument(const Mobj& object, std::size_t index) const {
    const auto* thing = spawnpoint(object);
    return thing ? thing->args[index] : 0;
}

Fixed Game::randomFixed() {
    auto& bits = world.random;
    bits ^= bits >> 13;
    bits ^= bits >> 11;
    bits ^= bits << 21;
    return static_cast<Fixed>(bits * 36548569 >> 4 & 0xFFFF);
}

void Game::sound(Mobj* source, std::int32_t number) {
    if (number == 0)
        return;
    if (source) {
        source->sound = number;
        source->soundFrame = world.frame;
    }
    if (!observer.onEvent)
        return;
    const auto& name = definitions.soundNames.name(number);
    tell(fmt::format("sound {}{}{}", name.empty() ? std::to_string(number) : name, source ? " on " : "",
                     source ? definitions.typeNames.name(source->type) : ""));
}

void Game::tell(std::string text) {
    if (observer.onEvent)
        observer.onEvent({std::move(text), blame()});
}

Span Game::blame() const {
    auto span = scripts ? scripts->place() : Span();
    if (!span.file)
        span = sourceIn(definitions.stateSources, actingState);
    if (!span.file && thinker)
        span = sourceIn(definitions.stateSources, thinker->state);
    if (!span.file && thinker)
        span = sourceIn(definitions.typeSources, thinker->type);
    if (!span.file && thinker && thinker->origin >= 0)
        span = build.things[static_cast<std::size_t>(thinker->origin)].span;
    return span.file ? span : Span{build.reading.map->thingsFile};
}

void Game::halt(std::string message) const {
    if (thinker)
        message += fmt::format(" (in the turn of {}, in {})", definitions.typeNames.name(thinker->type),
                               definitions.stateNames.name(thinker->state));
    throw Halt{blame(), std::move(message)};
}

void Game::review() {
    if (observer.stop.stop_requested())
        throw Halt{};
    if (spent_ > mostSteps + furtherStepsPerThing * build.things.size())
        halt("this tic would never end: objects keep spawning, changing state or piling up in one place");
    nextReview_ = spent_ + 100'000;
}

void Game::haltForDepth() const {
    halt("states and actions call each other without end; give one of them a duration");
}

Mobj& Game::allocate() {
    if (world.count >= mostObjects)
        halt(fmt::format("there are {} objects: something spawns without end", mostObjects));
    if (world.count == world.capacity) {
        world.capacity = std::max(2 * world.capacity, 256u);
        const auto larger = arena.allocate(world.capacity * sizeof(Arena::Offset));
        std::ranges::copy(objectOffsets(arena), &arena.at<Arena::Offset>(larger));
        world.order = larger;
    }
    const auto offset = world.freeObjects ? world.freeObjects : arena.create<Mobj>();
    auto& object = arena.at<Mobj>(offset);
    world.freeObjects = object.entries;
    object = {.self = {offset, world.nextId++}};
    (&arena.at<Arena::Offset>(world.order))[world.count++] = offset;
    return object;
}

void Game::sweep() {
    if (std::exchange(world.removedCount, 0) == 0)
        return;
    const auto before = objectOffsets(arena);
    auto* kept = &arena.at<Arena::Offset>(world.order);
    world.count = 0;
    for (const auto offset : before)
        if (auto& object = arena.at<Mobj>(offset); object.removed)
            object.entries = std::exchange(world.freeObjects, offset);
        else
            kept[world.count++] = offset;
}

void Game::leaveCell(const Entry& entry) {
    arena.at<Arena::Offset>(entry.from) = entry.next;
    if (entry.next)
        arena.at<Entry>(entry.next).from = entry.from;
}

void Game::freeEntries(Arena::Offset& link) {
    while (const auto offset = link) {
        auto& entry = arena.at<Entry>(offset);
        if (entry.from)
            leaveCell(entry);
        entry.from = 0;
        link = std::exchange(entry.nextOfObject, std::exchange(world.freeEntries, offset));
    }
}

void Game::unlist(Mobj& object) {
    freeEntries(object.entries);
}

// It keeps its entries, which after a short move are mostly where they belong already. It keeps the spare
// ones too, with no `from`: passed from object to object, those of one cell would end up all over memory.
void Game::relist(Mobj& object) {
    object.sector = sectorAt(object.pos.x, object.pos.y);
    if (object.removed || object.has(mf::noBlockmap))
        return unlist(object);
    const auto cells = ground.cellsListing(Box::around(object.pos.x, object.pos.y, object.radius));
    auto* own = &object.entries;
    for (int y = cells.firstY; y <= cells.lastY; ++y)
        for (int x = cells.firstX; x <= cells.lastX; ++x) {
            spend(4);
            const auto link = linkOf(ground.cell(x, y));
            auto& first = arena.at<Arena::Offset>(link);
            if (!*own && world.freeEntries) {
                *own = world.freeEntries;
                world.freeEntries = std::exchange(arena.at<Entry>(*own).nextOfObject, 0);
            } else if (!*own) {
                // Enough for any object that is no wider than a cell.
                for (int count = 0; count < 4; ++count) {
                    const auto made = arena.create<Entry>();
                    arena.at<Entry>(made).nextOfObject = std::exchange(*own, made);
                }
            } else if (*own != first && arena.at<Entry>(*own).from) {
                leaveCell(arena.at<Entry>(*own));
            }
            auto& entry = arena.at<Entry>(*own);
            if (*own != first) {
                entry = {first, link, object.self.offset, entry.nextOfObject};
                if (first)
                    arena.at<Entry>(first).from = *own;
                first = *own;
            }
            own = &entry.nextOfObject;
        }
    for (; *own && arena.at<Entry>(*own).from; own = &arena.at<Entry>(*own).nextOfObject) {
        leaveCell(arena.at<Entry>(*own));
        arena.at<Entry>(*own).from = 0;
    }
}

void Game::gather(int cell) {
    const auto before = visiting_.size();
    for (auto offset = firstEntry(cell); offset; offset = arena.at<Entry>(offset).next)
        visiting_.push_back(&arena.at<Mobj>(arena.at<Entry>(offset).object));
    spend(1 + visiting_.size() - before);
}

} // namespace diorama::srb2
