#pragma once

#include "core/c/symbols/symbols.h"
#include "plugins/opensnes/runtime/build.h"
#include "plugins/opensnes/runtime/world.h"

namespace diorama::opensnes {

/// Runs the game's own `main`, from one `WaitForVBlank` to the next.
class Game : public Runtime {
public:
    explicit Game(Build build) : build_(std::move(build)) {}

    void start(Arena& arena) const override;
    Stop step(Arena& arena, const Input& input, Observer& observer) const override;
    void poke(Arena& arena, const Poke& poke, Observer& observer) const override;
    bool adopt(Arena& arena, const Runtime& previous) const override;

    Frame frame(const Arena& arena) const override;
    std::vector<ObjectId> objects(const Arena& arena) const override;
    std::vector<std::string> fieldNames() const override;
    bool hasField(std::string_view name) const override;
    Value field(const Arena& arena, ObjectId object, std::string_view name) const override;

    Survey survey(Observer& observer) const override;
    std::vector<FileId> files() const override;
    Symbols symbols() const override { return c::symbolsOf(*build_.program); }

    const Build& build() const { return build_; }
    c::MemoryView memoryOf(const Arena& arena) const;
    /// Relative to the object's position.
    Look lookOf(const Arena& arena, Slot slot) const;
    /// Calls a type's init between two frames, as `objLoadObjects` would. False if it did not return.
    bool spawn(Arena& arena, const TableEntry& entry, Observer& observer) const;

private:
    Build build_;
    SpriteReader sprites_;
};

inline const World& worldOf(const Arena& arena) {
    return arena.at<World>(0);
}

} // namespace diorama::opensnes
