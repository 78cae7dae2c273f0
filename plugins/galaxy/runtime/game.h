#pragma once

#include "core/c/symbols/symbols.h"
#include "plugins/galaxy/runtime/world.h"

namespace diorama::galaxy {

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
    std::vector<FileId> files() const override { return build_.program->files; }
    Symbols symbols() const override { return c::symbolsOf(*build_.program); }

    const Build& build() const { return build_; }
    /// These give false after a fault, which the observer then has. `stops` hears of each object that is
    /// taken out.
    bool tryStart(Arena& arena, Observer& observer, std::vector<Stopped>* stops = nullptr) const;
    bool play(Arena& arena, const Input& input, Observer& observer, std::vector<Stopped>* stops) const;
    bool change(Arena& arena, Observer& observer, const std::function<void(Host&)>& work,
                std::vector<Stopped>* stops = nullptr) const;

private:
    Build build_;
};

} // namespace diorama::galaxy
