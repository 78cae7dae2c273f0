#pragma once

#include "core/c/vm/machine.h"
#include "examples/orchard/runtime/world.h"
#include "examples/orchard/types/object_types.h"

namespace diorama::orchard {

/// A level, compiled. Never changes.
struct Build {
    struct Row {
        PlacementId placement = 0;
        std::string type;
        Object start{};

        bool operator==(const Row&) const = default;
    };

    std::shared_ptr<const c::Program> program;
    std::vector<Kind> kinds;
    std::vector<Row> rows;
    bool tracksOrigins = false;

    /// Null if no source defines its type.
    const Kind* kindOf(ObjectId id) const;
};

class Game : public Runtime {
public:
    explicit Game(Build build) : build_(std::move(build)) {}
    const Build& build() const { return build_; }

    void start(Arena& arena) const override;
    Stop step(Arena& arena, const Input& input, Observer& observer) const override;
    bool adopt(Arena& arena, const Runtime& previous) const override;

    Frame frame(const Arena& arena) const override;
    std::vector<ObjectId> objects(const Arena& arena) const override;
    std::vector<std::string> fieldNames() const override { return {"speed", "timer", "score"}; }
    bool hasField(std::string_view name) const override;
    Value field(const Arena& arena, ObjectId id, std::string_view name) const override;

    Survey survey(Observer& observer) const override;
    std::vector<FileId> files() const override { return build_.program->files; }

private:
    Object objectIn(const Arena& arena, ObjectId id) const;
    bool areTouching(const Arena& arena, ObjectId one, ObjectId other) const;

    Build build_;
};

} // namespace diorama::orchard
