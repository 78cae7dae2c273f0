#pragma once

#include "core/c/symbols/symbols.h"
#include "plugins/sm64/runtime/build.h"
#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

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
    Symbols symbols() const override { return c::symbolsOf(build_.program()); }

    const Build& build() const { return build_; }
    c::MemoryView memoryOf(const Arena& arena) const;
    /// `start`, which says why if the level cannot be loaded. It does the same every time.
    bool tryStart(Arena& arena, Observer& observer) const;
    /// False, with the error told to the observer, if `work` halts or faults.
    bool change(Arena& arena, Observer& observer, const std::function<void(Host&)>& work) const;

private:
    Value valueOf(const Arena& arena, Slot slot, const TraceField& field) const;

    Build build_;
};

/// The member that one of the names common to all engines stands for.
std::string_view memberName(std::string_view name);

inline const World& worldOf(const Arena& arena) {
    return arena.at<World>(0);
}

} // namespace diorama::sm64
