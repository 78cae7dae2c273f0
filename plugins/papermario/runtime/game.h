#pragma once

#include "core/c/symbols/symbols.h"
#include "plugins/papermario/runtime/world.h"

namespace diorama::papermario {

class Game : public Runtime {
public:
    explicit Game(Build build) : build_(std::move(build)) {}

    const Build& build() const { return build_; }
    /// Only while it is being loaded.
    void setArrival(Arrival arrival) { build_.arrival = arrival; }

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
    std::vector<FileId> files() const override { return build_.program().files; }
    Symbols symbols() const override { return c::symbolsOf(build_.program()); }

private:
    Build build_;
};

} // namespace diorama::papermario
