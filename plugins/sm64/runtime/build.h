#pragma once

#include "core/c/checkout/gaps.h"
#include "core/c/written/state_tracer.h"
#include "core/engine.h"
#include "plugins/sm64/runtime/trace_fields.h"
#include "plugins/sm64/source/compile.h"
#include "plugins/sm64/source/facts.h"

namespace diorama::sm64 {

class ModelLibrary;

/// Finds the behaviour script that holds an address, in constant time.
class ScriptIndex {
public:
    ScriptIndex() = default;
    explicit ScriptIndex(const std::vector<LinkedArray>& arrays);

    /// Null unless the address is that of a word in a script.
    const LinkedArray* at(c::Address address) const {
        const auto word = (address - first_) / 4;
        const bool holds = address % 4 == 0 && word < owners_.size() && owners_[word] != 0;
        return holds ? &scripts_[owners_[word] - 1] : nullptr;
    }
    /// Null if there is none. One that is not static wins.
    const LinkedArray* named(std::string_view name) const;
    /// The array's name, with how many words into it the address is if that is not 0.
    std::string nameAt(c::Address address) const;
    const std::vector<LinkedArray>& all() const { return scripts_; }

private:
    std::vector<LinkedArray> scripts_;
    c::Address first_ = 0;
    /// For each word from `first_`: 0, or 1 + an index into `scripts_`.
    std::vector<std::uint32_t> owners_;
};

/// An object that meets a gap in a checkout always stops alone.
enum class OnTrap : std::uint8_t { StopPlay, StopObject };

/// What a world is started with, besides the program.
struct PlaySettings {
    std::uint32_t seed = 0;
    int act = 1;
    std::optional<int> area;
    bool tracksOrigins = false;
    bool standInPlayer = false;
    OnTrap onTrap = OnTrap::StopPlay;

    bool operator==(const PlaySettings&) const = default;
};

/// A project, compiled. Never changes.
struct Build {
    struct Placed {
        PlacementId id = 0;
        Span span;
    };

    Project project;
    PlaySettings settings;
    Compiled compiled;
    /// Never null.
    std::shared_ptr<const Facts> facts;
    /// Zeros outside a checkout, and for a level that its table lacks.
    LevelRow level;
    /// By name: the behaviours of a checkout that a placeholder stands for.
    std::map<std::string, c::Gap, std::less<>> missingScripts;
    /// The game's `BEGIN` finds the room of these two, and shortens the collision distance of the third.
    std::array<c::Address, 2> roomedScripts{};
    c::Address signScript = 0;
    ScriptIndex scripts;
    TraceFields fields;
    /// By the address of the command or row that makes the object.
    std::map<c::Address, Placed> placements;
    /// By behaviour.
    std::map<std::string, SharedMesh, std::less<>> models;
    /// The game's own, by number. The library is never null.
    std::map<std::int64_t, ModelLoad> loadedModels;
    std::shared_ptr<const ModelLibrary> library;
    /// By the address of the collision data that they show.
    std::map<c::Address, SharedMesh> collisionLooks;
    /// By area; an area that has none is left out.
    std::map<int, std::vector<Triangle>> blocks;
    /// By behaviour, for those that have actions.
    std::map<std::string, c::StateMachine, std::less<>> actions;
    /// The text of the user's files that the program's spans refer to, and of the library's scripts.
    std::map<FileId, Bytes> sources;

    const c::Program& program() const { return *compiled.program; }
    /// The command that holds an address. Null if there is none.
    const Command* commandAround(c::Address address) const;
    /// That command's, or else its array's.
    Span spanAt(c::Address address) const;
    const Placed* placementAt(c::Address address) const;
    /// Null unless this is the placeholder of a script in `missingScripts`.
    const c::Gap* whyMissing(c::Address script) const;
    /// Empty for a file that is not one of `sources`.
    std::string_view textOf(FileId file) const;
    std::string_view textOf(Span span) const;
};

} // namespace diorama::sm64
