#pragma once

#include "core/document/patch.h"
#include "core/level/edit.h"
#include "core/level/state_graph.h"
#include "core/level/table.h"
#include "core/play/runtime.h"

#include <span>

namespace diorama {

class Checkouts;

struct Button {
    /// As in a `--pad` file.
    std::string name;
    /// The key at its default place on a US keyboard: "X", "Left", "Return", "Shift".
    std::string key;
    /// The puppet knows it too, so a recording that holds only such buttons needs no stand-in.
    bool worksOnPuppet = false;
};

struct Description {
    /// For `--engine` and manifests.
    std::string id;
    std::string title;
    int dimensions = 2;
    /// The axis that gravity acts along, and whether it points up.
    int verticalAxis = 1;
    bool verticalPointsUp = false;
    std::string unit;
    double gridSize = 1;
    double framesPerSecond = 60;
    std::vector<Button> buttons;
    /// The type that stands for the player, if placements have one.
    std::string playerType;
    /// Of the files that open it, lower case with the dot; "makefile" is a whole name.
    std::vector<std::string> extensions;
    /// A folder of `resources/` that holds `level.diorama`, its sources and, beside the folder, FOLDER.png.
    std::string starterFolder;
    /// What `list` and `types` print when no fields are named.
    std::vector<std::string> listFields;
    std::vector<std::string> typeFields;
    /// The fields, in degrees, that turn a placement about x, y and z. One that is empty cannot be stored.
    std::array<std::string, 3> rotationFields;
    /// The axis that an object turns about first, second and last; right-handed.
    std::array<int, 3> rotationOrder{0, 1, 2};
    std::array<std::string, 3> scaleFields;
    /// The size of a marker, and of a person, in the engine's units.
    double personHeight = 16;
    /// The usual `MeshUse::scale`; 0 if the engine takes no meshes.
    double unitsPerMetre = 0;
    /// The way that an object faces before it is turned.
    Vec3 forward{0, 0, 1};
    /// Its stock objects are built in, so a level with no scripts has types, and plays.
    bool playsWithoutScripts = false;
};

/// Whether files that were not named may join a project. A folder always brings what it holds.
enum class Reach : std::uint8_t { Named, Related };

struct LoadOptions {
    std::uint32_t seed = 0;
    std::optional<int> act;
    std::optional<int> area;
    /// Slower; lets shapes lead back to their numbers, and hot reload poke them.
    bool trackOrigins = false;
    /// Where the game's own player cannot run: whether a stand-in takes the buttons. Otherwise the player
    /// is a puppet, which only `Input::puppet` moves.
    bool standInPlayer = false;
    /// The runtime whose worlds the new one will be asked to adopt.
    const Runtime* previous = nullptr;
    std::stop_token stop;
};

struct Output {
    /// Relative to the export folder.
    std::string name;
    std::string bytes;
};

struct ConvertOptions {
    /// For a format that comes in both byte orders.
    bool littleEndian = false;
};

struct AssembleOptions {
    FileId symbols;
    std::uint32_t base = 0;
};

enum class TypeTemplate : std::uint8_t { Walker, Pickup, Platform, Spawner };

/// The source of a new type of object.
struct NewType {
    /// They write its behaviour and register it.
    Patches patches;
    /// As a placement will name it.
    std::string key;
};

/// What a plugin provides. Stateless, so any thread may call it.
class Engine {
public:
    virtual ~Engine() = default;

    virtual const Description& describe() const = 0;
    /// Whether this file or folder, alone, tells that the level is this engine's.
    virtual bool recognises(FileId path, const FileReader& files) const = 0;
    /// Replaces folders and build files by what they name, and fills in what belongs with the rest.
    virtual Project locate(Project named, Reach reach, const FileReader& files,
                           Diagnostics& diagnostics) const = 0;
    /// Null where people do not work inside a checkout of the game or its SDK. See "core/checkouts.h".
    virtual const Checkouts* checkouts() const { return nullptr; }

    /// Quick enough to follow every edit: it runs no script, and takes unchanged documents from `previous`.
    /// Empty if the placements cannot be read; any other error still gives a level.
    virtual std::optional<Level> read(const Project& project, const FileReader& files, const Level* previous,
                                      Diagnostics& diagnostics) const = 0;
    /// The edit has been checked against the schema. If this reports an error, nothing is applied.
    virtual Patches patch(const Level& level, const Edit& edit, const FileReader& files,
                          Diagnostics& diagnostics) const = 0;
    /// With no survey, it leaves out what depends on the behaviours.
    virtual void check(const Level& level, const Survey* survey, Diagnostics& diagnostics) const = 0;
    /// Reports as errors only what would make the output wrong.
    virtual std::vector<Output> exportLevel(const Level& level, Diagnostics& diagnostics) const = 0;
    /// Null after an error, or if it was stopped.
    virtual std::shared_ptr<const Runtime> load(const Level& level, const FileReader& files,
                                                const LoadOptions& options,
                                                Diagnostics& diagnostics) const = 0;

    /// `name` is as a person typed it. Nothing, with an error, if it is taken or the level has no place for
    /// it.
    virtual std::optional<NewType> newType(const Level&, const Survey&, TypeTemplate,
                                           std::string_view /*name*/, const FileReader&,
                                           Diagnostics& diagnostics) const {
        diagnostics.error({}, "this engine has no templates for new types");
        return std::nullopt;
    }
    /// From the sources alone. `files` are those that the type's spans refer to.
    virtual StateGraph stateGraph(const Level&, const ObjectType&, const FileReader& /*files*/) const {
        return {};
    }
    /// Points a field of `from` that `isLink` at `to`. Nothing, with an error, if the two cannot be linked.
    virtual std::optional<Edit> linkEdit(const Level&, const Placement& /*from*/, std::string_view /*field*/,
                                         const Placement& /*to*/, Diagnostics& diagnostics) const {
        diagnostics.error({}, "this engine's objects have no links");
        return std::nullopt;
    }

    /// The bytes of `to`. These give nothing, and report nothing, where the engine has no such job.
    virtual std::optional<std::string> convert(FileId /*from*/, FileId /*to*/, const ConvertOptions&,
                                               const FileReader&, Diagnostics&) const {
        return std::nullopt;
    }
    /// The members of an archive, named as they go into a folder.
    virtual std::optional<std::vector<Output>> unpack(FileId, const FileReader&, Diagnostics&) const {
        return std::nullopt;
    }
    virtual std::optional<Table> readTable(FileId, const FileReader&, Diagnostics&) const {
        return std::nullopt;
    }
    /// It checks the values. If this reports an error, nothing is applied.
    virtual Patches patchTable(FileId, const TableEdit&, const FileReader&, Diagnostics&) const { return {}; }
    virtual std::optional<std::string> assemble(const Project&, const AssembleOptions&, const FileReader&,
                                                Diagnostics&) const {
        return std::nullopt;
    }
    virtual std::optional<std::string> disassemble(const Project&, const AssembleOptions&, const FileReader&,
                                                   Diagnostics&) const {
        return std::nullopt;
    }
};

inline bool canPlay(const Engine& engine, const Level& level) {
    return !level.scripts.empty() || engine.describe().playsWithoutScripts;
}

using Engines = std::span<const Engine* const>;

} // namespace diorama
