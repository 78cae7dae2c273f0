// Looks at a world without changing it. Whatever the guest has done to its memory, nothing here throws.
#pragma once

#include "plugins/galaxy/runtime/world.h"

namespace diorama::galaxy {

class Sight {
public:
    Sight(const Build& build, const Arena& arena)
        : build_(build), world_(worldOf(arena)), memory_(*build.program, arena, world_.machine) {}

    // sight.cpp
    Frame frame() const;
    std::vector<ObjectId> livingActors() const;
    /// `index` is into `World::actors`.
    Look lookOf(std::uint32_t index) const;

    // trace_fields.cpp
    Value field(ObjectId object, std::string_view name) const;

private:
    const c::Record* classOf(Address object) const;
    std::string nerveOf(const guest::Actor& actor) const;
    Value memberOf(Address object, std::string_view path) const;
    /// Without the figure that `lookOf` may add.
    Look ownLookOf(std::uint32_t index) const;
    std::vector<Model> figureOf(std::uint32_t index, std::span<const Shape> shapes) const;
    LiveObject liveActor(std::uint32_t index) const;
    void addPlayer(Frame& frame) const;
    Dimension dimensionAt(std::string name, Address field) const;
    Shape sphere(std::string name, ShapeRole role, Address radius,
                 const std::array<Address, 3>& offset) const;
    std::vector<Shape> shapesOf(const guest::Actor& actor) const;

    const Build& build_;
    const World& world_;
    c::MemoryView memory_;
};

std::vector<std::string> fieldNamesOf(const Build& build);
bool hasField(const Build& build, std::string_view name);

} // namespace diorama::galaxy
