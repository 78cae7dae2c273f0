#include "plugins/sm64/checkout/sources.h"

#include "plugins/sm64/checkout/stand_ins.h"
#include "plugins/sm64/source/headers.h"
#include "plugins/sm64/source/tables.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// The preview keeps the pool, the surfaces and memory in its own way, so the functions of these files would
/// work on tables that nobody fills. Each is ours, or is missing.
constexpr std::array<std::string_view, 12> engineFiles{"spawn_object.c",
                                                       "object_collision.c",
                                                       "platform_displacement.c",
                                                       "macro_special_objects.c",
                                                       "surface_collision.c",
                                                       "surface_load.c",
                                                       "level_script.c",
                                                       "geo_layout.c",
                                                       "memory.c",
                                                       "main.c",
                                                       "crash_screen.c",
                                                       "rendering_graph_node.c"};

FileId standInSource() {
    static const FileId file(":/sm64/checkout/stand_ins.c");
    return file;
}

bool isInStandInSource(std::string_view name) {
    static const auto outline = c::outlineDefinitions(resourceText("checkout/stand_ins.c"));
    return std::ranges::count(outline.definitions, name, &c::WrittenDefinition::name) != 0;
}

/// Textures, text, sound and tables that the game's build makes, some from a ROM.
bool isGenerated(std::string_view written) {
    constexpr std::array<std::string_view, 11> formats{".rgba16.", ".rgba32.", ".ia16.", ".ia8.",
                                                       ".ia4.",    ".ia1.",    ".i8.",   ".i4.",
                                                       ".ci8.",    ".ci4.",    ".pal."};
    return written == "level_headers.h" || written.ends_with("_strings.h") || written.starts_with("text/") ||
           written.starts_with("sound/") || written.starts_with("levels/ending/cake") ||
           std::ranges::any_of(formats, [&](auto format) { return written.find(format) != written.npos; });
}

} // namespace

CheckoutSources::CheckoutSources(const Project& project, const FileReader& files, const ScannedFiles& known)
    : project_(project), files_(files), index_(indexOfCheckout(project.root)) {
    std::vector hosts{FileId(project.root + "/data/behavior_data.c")};
    for (const auto& file : index_->files())
        if (std::ranges::count(file.outline.definitions, "BehaviorScript", &c::WrittenDefinition::type) !=
                0 &&
            file.id.path().starts_with(project.root + "/data/"))
            std::ranges::copy(index_->hostsOf(file.id), std::back_inserter(hosts));
    scripts_ = scanFiles(hosts, project, files, known);
}

Bytes CheckoutSources::read(FileId file) const {
    static const Bytes nothing = std::make_shared<const std::string>();
    if (const auto* indexed = file.name().ends_with(".inc.c") ? index_->find(file) : nullptr) {
        const auto& definitions = indexed->outline.definitions;
        const auto isOfModel = [](const c::WrittenDefinition& each) {
            return isOnlyDrawn(each) || (each.isStatic && each.type == "u8");
        };
        if (std::ranges::any_of(definitions, isOnlyDrawn) && std::ranges::all_of(definitions, isOfModel))
            return nothing;
    }
    return files_.read(file);
}

bool CheckoutSources::belongsToEngine(const c::DefinitionIndex::Place& place) const {
    const auto name = place.file.name();
    return std::ranges::count(engineFiles, name) != 0 &&
           place.file.path().starts_with(project_.root + "/src/");
}

std::vector<FileId> CheckoutSources::sourcesDefining(std::string_view name) const {
    if (isInStandInSource(name))
        return {standInSource()};
    if (isStoodInFor(name))
        return {};
    for (const auto& place : index_->placesOf(name))
        if (!place.definition->isStatic && (isOnlyDrawn(*place.definition) || belongsToEngine(place)))
            return {};
    auto sources = index_->sourcesDefining(name);
    // The index knows only what is saved.
    for (const auto& file : scripts_)
        if (std::ranges::count(file->arrays, name, &DataArray::name) != 0)
            sources = {file->file};
    return sources;
}

std::shared_ptr<const c::CheckoutOptions> CheckoutSources::options() const {
    const auto prepare = [this](FileId source, c::PreprocessOptions& options) {
        options = checkoutPreprocessing(project_);
        if (std::ranges::count(scripts_, source, &ScannedFile::file) != 0)
            options.prelude.emplace_back(":/sm64/include/diorama/behavior_commands.h");
        else
            options.prelude.emplace_back(":/sm64/checkout/common.pch.h");
    };
    return std::make_shared<const c::CheckoutOptions>(
        c::CheckoutOptions{.sources = {standInSource()},
                           .findSources = [this](std::string_view name) { return sourcesDefining(name); },
                           .prepare = prepare,
                           .mayBeAbsent = isGenerated,
                           .toleratesOwnErrors = true});
}

} // namespace diorama::sm64
