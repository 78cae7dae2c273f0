#include "plugins/papermario/types/types_only.h"

#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/files/reading.h"
#include "plugins/papermario/types/object_types.h"

namespace diorama::papermario {
namespace {

class TypesOnly : public Runtime {
public:
    TypesOnly(std::vector<ObjectType> types, std::vector<FileId> files)
        : types_(std::move(types)), files_(std::move(files)) {}

    void start(Arena&) const override {}
    Stop step(Arena&, const Input&, Observer& observer) const override {
        observer.diagnostics.error(
            {files_.front()},
            "there is nothing to play: no file defines a MapSettings, whose main script starts a map");
        return Stop::Fault;
    }
    bool adopt(Arena&, const Runtime&) const override { return false; }
    Frame frame(const Arena&) const override { return {}; }
    std::vector<ObjectId> objects(const Arena&) const override { return {}; }
    std::vector<std::string> fieldNames() const override { return {}; }
    bool hasField(std::string_view) const override { return true; }
    Value field(const Arena&, ObjectId, std::string_view) const override { return {}; }
    Survey survey(Observer&) const override { return {.types = types_, .complete = true}; }
    std::vector<FileId> files() const override { return files_; }

private:
    std::vector<ObjectType> types_;
    std::vector<FileId> files_;
};

} // namespace

bool hasOnlyTypes(const Level& level) {
    const auto& sources = contentsOf(level).sources;
    return !readingOf(level)->isInCheckout && sources.allOf("MapSettings").empty() &&
           !(sources.allOf("NpcSettings").empty() && sources.allOf("EntityBlueprint").empty());
}

std::shared_ptr<const Runtime> loadTypesOnly(const Level& level, const FileReader& files,
                                             Diagnostics& diagnostics) {
    // Without the runtime's functions, every call of one would be a warning.
    Diagnostics compiling;
    const auto compiled = compileSources(level.project, files, {}, compiling);
    if (compiled)
        return std::make_shared<TypesOnly>(findObjectTypes(*readingOf(level), *compiled), level.scripts);
    diagnostics.append(compiling);
    return nullptr;
}

} // namespace diorama::papermario
