#include "examples/orchard/engine.h"

#include "core/base/resources.h"
#include "examples/orchard/checks/checks.h"
#include "examples/orchard/export/export.h"
#include "examples/orchard/files/console.h"
#include "examples/orchard/files/locate.h"
#include "examples/orchard/files/patch.h"
#include "examples/orchard/files/read.h"
#include "examples/orchard/runtime/load.h"

namespace diorama {
/// The build writes this from the `resources/` beside this file.
std::span<const Resource> orchardResources();
} // namespace diorama

namespace diorama::orchard {
namespace {

class Orchard : public Engine {
public:
    Orchard() { addResources(orchardResources()); }

    const Description& describe() const override { return description_; }

    bool recognises(FileId path, const FileReader&) const override { return isOurs(path); }

    Project locate(Project named, Reach reach, const FileReader&, Diagnostics& diagnostics) const override {
        return locateProject(std::move(named), reach, diagnostics);
    }

    std::optional<Level> read(const Project& project, const FileReader& files, const Level*,
                              Diagnostics& diagnostics) const override {
        return readLevel(project, files, diagnostics);
    }

    Patches patch(const Level& level, const Edit& edit, const FileReader& files,
                  Diagnostics& diagnostics) const override {
        return patchLevel(level, edit, files, diagnostics);
    }

    void check(const Level& level, const Survey* survey, Diagnostics& diagnostics) const override {
        checkLevel(level, survey, diagnostics);
    }

    std::vector<Output> exportLevel(const Level& level, Diagnostics& diagnostics) const override {
        return exportTable(level, diagnostics);
    }

    std::shared_ptr<const Runtime> load(const Level& level, const FileReader& files,
                                        const LoadOptions& options, Diagnostics& diagnostics) const override {
        return loadRuntime(level, files, options, diagnostics);
    }

private:
    Description description_{
        .id = "orchard",
        .title = "Orchard",
        .unit = "px",
        .gridSize = 4,
        .buttons = {{"LEFT", "Left"}, {"RIGHT", "Right"}, {"UP", "Up"}, {"DOWN", "Down"}},
        .playerType = playerType,
        .extensions = {levelExtension},
        .starterFolder = "orchard/starter",
        .listFields = {"type", "x", "y", "speed"},
        .typeFields = {"name"},
        .personHeight = spriteSide,
    };
};

} // namespace

const Engine& engine() {
    static const Orchard instance;
    return instance;
}

} // namespace diorama::orchard
