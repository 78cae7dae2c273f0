#include "plugins/galaxy/engine.h"

#include "plugins/galaxy/checkout/checkouts.h"
#include "plugins/galaxy/checks/checks.h"
#include "plugins/galaxy/export/export.h"
#include "plugins/galaxy/files/links.h"
#include "plugins/galaxy/files/locate.h"
#include "plugins/galaxy/files/patch.h"
#include "plugins/galaxy/files/read.h"
#include "plugins/galaxy/files/table_edits.h"
#include "plugins/galaxy/runtime/load.h"
#include "plugins/galaxy/types/nerves.h"
#include "plugins/galaxy/types/new_type.h"

namespace diorama::galaxy {
namespace {

class SuperMarioGalaxy : public Engine {
public:
    const Description& describe() const override { return description_; }

    bool recognises(FileId path, const FileReader& files) const override { return isOurs(path, files); }

    Project locate(Project named, Reach reach, const FileReader& files,
                   Diagnostics& diagnostics) const override {
        return locateProject(std::move(named), reach, files, diagnostics);
    }

    const Checkouts* checkouts() const override { return &decompilations(); }

    std::optional<Level> read(const Project& project, const FileReader& files, const Level* previous,
                              Diagnostics& diagnostics) const override {
        return readLevel(project, files, previous, diagnostics);
    }

    Patches patch(const Level& level, const Edit& edit, const FileReader&,
                  Diagnostics& diagnostics) const override {
        return patchStage(level, edit, diagnostics);
    }

    void check(const Level& level, const Survey*, Diagnostics& diagnostics) const override {
        checkStage(level, diagnostics);
    }

    std::vector<Output> exportLevel(const Level& level, Diagnostics& diagnostics) const override {
        return exportStage(level, diagnostics);
    }

    std::shared_ptr<const Runtime> load(const Level& level, const FileReader& files,
                                        const LoadOptions& options, Diagnostics& diagnostics) const override {
        return loadRuntime(level, files, options, diagnostics);
    }

    std::optional<NewType> newType(const Level& level, const Survey& survey, TypeTemplate kind,
                                   std::string_view name, const FileReader& files,
                                   Diagnostics& diagnostics) const override {
        return writeNewType(level, survey, kind, name, files, diagnostics);
    }

    StateGraph stateGraph(const Level& level, const ObjectType& type,
                          const FileReader& files) const override {
        return stateGraphOf(level, type, files);
    }

    std::optional<Edit> linkEdit(const Level& level, const Placement& from, std::string_view field,
                                 const Placement& to, Diagnostics& diagnostics) const override {
        return linkRows(level, from, field, to, diagnostics);
    }

    std::optional<std::string> convert(FileId from, FileId to, const ConvertOptions& options,
                                       const FileReader& files, Diagnostics& diagnostics) const override {
        return convertFile(from, to, options, files, diagnostics);
    }

    std::optional<std::vector<Output>> unpack(FileId file, const FileReader& files,
                                              Diagnostics& diagnostics) const override {
        return unpackArchive(file, files, diagnostics);
    }

    std::optional<Table> readTable(FileId file, const FileReader& files,
                                   Diagnostics& diagnostics) const override {
        return readAnyTable(file, files, diagnostics);
    }

    Patches patchTable(FileId file, const TableEdit& edit, const FileReader& files,
                       Diagnostics& diagnostics) const override {
        return patchAnyTable(file, edit, files, diagnostics);
    }

private:
    Description description_{
        .id = "galaxy",
        .title = "Super Mario Galaxy",
        .dimensions = 3,
        .verticalPointsUp = true,
        .gridSize = 50,
        .framesPerSecond = 60,
        .buttons = buttons(),
        .playerType = std::string(startType),
        .extensions = {".arc", ".bcsv", ".csv", ".pa", ".tbl", ".bcam", ".kcl", ".cpp"},
        .starterFolder = "galaxy/starter",
        .listFields = {"table", "layer", "type", "x", "y", "z"},
        .typeFields = {"name"},
        .rotationFields = {"dir_x", "dir_y", "dir_z"},
        .rotationOrder = rotationOrder,
        .scaleFields = {"scale_x", "scale_y", "scale_z"},
        .personHeight = 160,
        .unitsPerMetre = 100,
        .playsWithoutScripts = true,
    };
};

} // namespace

const Engine& engine() {
    static const SuperMarioGalaxy instance;
    return instance;
}

} // namespace diorama::galaxy
