#include "plugins/opensnes/engine.h"

#include "core/excerpts.h"
#include "exporters/tiled/recheck.h"
#include "plugins/opensnes/checkout/checkouts.h"
#include "plugins/opensnes/checks/checks.h"
#include "plugins/opensnes/export/export.h"
#include "plugins/opensnes/files/locate.h"
#include "plugins/opensnes/files/paint.h"
#include "plugins/opensnes/files/patch.h"
#include "plugins/opensnes/files/read.h"
#include "plugins/opensnes/runtime/load.h"
#include "plugins/opensnes/types/new_type.h"
#include "plugins/opensnes/types/override.h"
#include "plugins/opensnes/types/states.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

class OpenSnes : public Engine, public Excerpts {
public:
    const Description& describe() const override { return description_; }

    bool recognises(FileId path, const FileReader& files) const override { return isOurs(path, files); }

    Project locate(Project named, Reach reach, const FileReader& files,
                   Diagnostics& diagnostics) const override {
        return locateProject(std::move(named), reach, files, diagnostics);
    }

    const Checkouts* checkouts() const override { return &sdkCheckouts(); }

    std::optional<Level> read(const Project& project, const FileReader& files, const Level* previous,
                              Diagnostics& diagnostics) const override {
        return readLevel(project, files, previous, diagnostics);
    }

    std::optional<Level> readExcerpt(const Project& project, const FileReader& files,
                                     std::span<const std::size_t> indices,
                                     Diagnostics& diagnostics) const override {
        return readSomeObjects(project, files, indices, diagnostics);
    }

    bool staysReadable(const Level& excerpt, const Patches& patches, const FileReader& files) const override {
        return tiled::staysReadable(*readingOf(excerpt).map, patches, files);
    }

    Patches patch(const Level& level, const Edit& edit, const FileReader& files,
                  Diagnostics& diagnostics) const override {
        auto patches = patchPlacements(level, edit, diagnostics);
        std::ranges::move(patchTiles(level, edit, files, diagnostics), std::back_inserter(patches));
        for (const auto& change : edit.overrides)
            if (change.dimension.origin.span.file)
                patches.push_back(patchOverride(change.dimension, files));
            else
                diagnostics.error({}, "cannot set {} of type {}: no source file has a place for it",
                                  change.dimension.name, change.type);
        return patches;
    }

    void check(const Level& level, const Survey* survey, Diagnostics& diagnostics) const override {
        checkLevel(level, survey, diagnostics);
    }

    std::vector<Output> exportLevel(const Level& level, Diagnostics& diagnostics) const override {
        return exportTables(level, diagnostics);
    }

    std::shared_ptr<const Runtime> load(const Level& level, const FileReader& files,
                                        const LoadOptions& options, Diagnostics& diagnostics) const override {
        const auto tables = liveTables(level, diagnostics);
        return tables ? loadRuntime(level, *tables, files, options, diagnostics) : nullptr;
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

    std::optional<std::string> convert(FileId from, FileId to, const ConvertOptions&, const FileReader& files,
                                       Diagnostics& diagnostics) const override {
        return convertObjects(from, to, files, diagnostics);
    }

private:
    Description description_{
        .id = "opensnes",
        .title = "OpenSNES",
        .unit = "px",
        .gridSize = 8,
        .framesPerSecond = 60.0988,
        // Button n is the pad's bit n + 4.
        .buttons = {{"R", "W"},
                    {"L", "Q"},
                    {"X", "S"},
                    {"A", "X"},
                    {"RIGHT", "Right"},
                    {"LEFT", "Left"},
                    {"DOWN", "Down"},
                    {"UP", "Up"},
                    {"START", "Return"},
                    {"SELECT", "Shift"},
                    {"Y", "A"},
                    {"B", "Z"}},
        .playerType = "0",
        .extensions = {".tmj", ".tmx", ".o16", ".m16", "makefile"},
        .starterFolder = "opensnes/starter",
        .listFields = {"type", "x", "y", "minx", "maxx"},
        .typeFields = {"name", "type", "update", "refresh"},
    };
};

} // namespace

const Engine& engine() {
    static const OpenSnes instance;
    return instance;
}

} // namespace diorama::opensnes
