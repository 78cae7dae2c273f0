#include "plugins/papermario/engine.h"

#include "plugins/papermario/checkout/checkouts.h"
#include "plugins/papermario/checks/checks.h"
#include "plugins/papermario/export/binary.h"
#include "plugins/papermario/files/locate.h"
#include "plugins/papermario/files/patch.h"
#include "plugins/papermario/files/read.h"
#include "plugins/papermario/runtime/load.h"
#include "plugins/papermario/types/new_type.h"
#include "plugins/papermario/types/states.h"
#include "plugins/papermario/types/types_only.h"

namespace diorama::papermario {
namespace {

std::vector<Button> buttonsWithKeys() {
    const std::map<std::string, std::string> keys{
        {"UP", "Up"}, {"DOWN", "Down"}, {"LEFT", "Left"},    {"RIGHT", "Right"}, {"A", "X"},
        {"B", "C"},   {"Z", "Z"},       {"START", "Return"}, {"L", "A"},         {"R", "D"},
        {"WON", "Y"}, {"FLED", "N"},    {"BOMB", "V"}};
    std::vector<Button> all;
    for (const auto& name : buttons())
        all.push_back(
            {name, keys.contains(name) ? keys.at(name) : "", name == "A" || name == "WON" || name == "FLED"});
    return all;
}

class PaperMario : public Engine {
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
        return patchLevel(level, edit, diagnostics);
    }

    void check(const Level& level, const Survey*, Diagnostics& diagnostics) const override {
        checkObjects(level, diagnostics);
        checkScripts(level, diagnostics);
    }

    std::vector<Output> exportLevel(const Level& level, Diagnostics& diagnostics) const override {
        return exportMap(level, diagnostics);
    }

    std::shared_ptr<const Runtime> load(const Level& level, const FileReader& files,
                                        const LoadOptions& options, Diagnostics& diagnostics) const override {
        if (hasOnlyTypes(level))
            return loadTypesOnly(level, files, diagnostics);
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

    std::optional<std::string> assemble(const Project& project, const AssembleOptions& options,
                                        const FileReader& files, Diagnostics& diagnostics) const override {
        return assembleProject(project, options, files, diagnostics);
    }

    std::optional<std::string> disassemble(const Project& project, const AssembleOptions& options,
                                           const FileReader& files, Diagnostics& diagnostics) const override {
        return disassembleProject(project, options, files, diagnostics);
    }

private:
    Description description_{
        .id = "papermario",
        .title = "Paper Mario",
        .dimensions = 3,
        .verticalPointsUp = true,
        .gridSize = 5,
        .framesPerSecond = 30,
        .buttons = buttonsWithKeys(),
        .playerType = "player",
        .extensions = {".c", ".xml"},
        .starterFolder = "papermario/starter",
        .listFields = {"kind", "type", "x", "y", "z", "yaw"},
        .typeFields = {"name", "kind"},
        .rotationFields = {"", "yaw", ""},
        .personHeight = 37,
        .unitsPerMetre = 25,
        .forward = {0, 0, -1},
    };
};

} // namespace

const Engine& engine() {
    static const PaperMario instance;
    return instance;
}

} // namespace diorama::papermario
