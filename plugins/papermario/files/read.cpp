#include "plugins/papermario/files/read.h"

#include "core/base/limits.h"
#include "core/base/text_file.h"
#include "core/document/same_sources.h"
#include "exporters/png/png.h"
#include "plugins/papermario/checkout/folders.h"
#include "plugins/papermario/checkout/layouts.h"
#include "plugins/papermario/files/ground.h"
#include "plugins/papermario/files/limits.h"
#include "plugins/papermario/files/placements.h"
#include "plugins/papermario/files/ranges.h"
#include "plugins/papermario/types/art.h"

#include <algorithm>
#include <set>

namespace diorama::papermario {
namespace {

bool placesObjects(const ScannedFile& file, const c::WrittenVariable& variable) {
    if (variable.typeName == "NpcData" || variable.typeName == "NpcGroupList")
        return true;
    for (auto index = variable.first; variable.typeName == "EvtScript" && index < variable.end; ++index)
        if (file.token(index).text == "MakeEntity")
            return true;
    return false;
}

bool mentionsObjects(std::string_view text) {
    return text.find("NpcData") != std::string::npos || text.find("MakeEntity") != std::string::npos ||
           text.find("MAKE_ENTITY") != std::string::npos;
}

/// A record whose type is not the game's has none of the members that we look for.
void reportForeignType(const c::WrittenVariable& variable, Diagnostics& diagnostics) {
    constexpr std::array ours{"NpcData",      "NpcSettings",      "EntityBlueprint", "NpcGroup",
                              "NpcGroupList", "MobileAISettings", "GuardAISettings"};
    const auto* record =
        variable.type->is(c::TypeKind::Array) ? variable.type->base->record : variable.type->record;
    if (record && std::ranges::find(ours, variable.typeName) != ours.end() &&
        (record->members.empty() || !record->members.front().span.file.isBuiltIn() ||
         !variable.typeName.starts_with(record->tag) || record->tag.empty()))
        diagnostics.error(variable.span, "this is not the game's {}; take that type from \"common.h\"",
                          variable.typeName);
}

/// A slip in one declaration can take the next with it.
void reportSwallowed(const ScannedFile& file, Diagnostics& diagnostics) {
    const auto& tokens = file.written->tokens();
    for (std::uint32_t at = 0; file.written->declarations.hasErrors() && at + 2 < tokens.size(); ++at) {
        const bool isRecord = tokens[at].text == "NpcData" && tokens[at + 1].kind == c::Tok::Identifier &&
                              !file.written->declared.contains(tokens[at + 1].text);
        const bool isCall = tokens[at].text == "MakeEntity" && tokens[at].site.file.extension() != ".h";
        if ((!isRecord && !isCall) || tokens[at].site.file.isBuiltIn() ||
            std::ranges::any_of(file.written->variables,
                                [&](const auto& own) { return own.first <= at && at < own.end; }))
            continue;
        auto& warning = diagnostics.warning(tokens[at].site, "this is left out, because of a slip before it");
        for (const auto& slip : file.written->declarations.all())
            if (slip.span.file == tokens[at].site.file && slip.span.offset <= tokens[at].site.offset)
                warning.notes = {{slip.span, slip.message}};
    }
}

/// False if placements may be missing. Other slips are the compiler's to report.
bool reportSlips(const Sources& sources, const FileReader& files, bool isInCheckout,
                 Diagnostics& diagnostics) {
    Diagnostics found;
    for (const auto& file : sources.files) {
        if (!readTextFile(file->file, files, found))
            continue;
        const auto& written = *file->written;
        if (written.structure.hasErrors() && !isInCheckout &&
            std::ranges::any_of(file->texts, [](const auto& text) { return mentionsObjects(*text.second); }))
            found.append(written.structure);
        for (const auto& variable : written.variables)
            if (!isInCheckout)
                reportForeignType(variable, found);
        found.append(file->passedOver);
        reportSwallowed(*file, found);
        for (const auto& variable : written.variables)
            if (!variable.isWhole && placesObjects(*file, variable))
                found.append(variable.diagnostics);
        // Without the game's headers, nothing in the file can be read.
        const bool lacksTypes = !isInCheckout && written.enumerators.empty() &&
                                file->texts.contains(file->file) &&
                                mentionsObjects(*file->texts.at(file->file));
        if (lacksTypes) {
            found.append(written.structure);
            found.error({file->file},
                        "this file does not reach \"common.h\", so its NPCs and entities cannot be read");
        }
    }
    // In a checkout a slip costs only what it is in.
    for (auto slip : found.all()) {
        slip.severity = isInCheckout ? Severity::Warning : slip.severity;
        diagnostics.add(std::move(slip));
    }
    return isInCheckout ? checkMembers(sources, diagnostics) : !found.hasErrors();
}

void readPortraits(Reading& reading, const Reading* previous, Level& level, const FileReader& files,
                   Diagnostics& diagnostics) {
    std::vector<std::string> types{"player", "partner"};
    for (const auto& settings : reading.contents->sources.allOf("NpcSettings"))
        types.emplace_back(settings.variable->name);
    const auto folder = level.scripts.front().folder();
    std::size_t pictureBytes = 0;
    for (const auto& type : types) {
        const auto own = type.substr(std::min(type.find("NpcSettings"), type.size()));
        for (const auto& stem : {std::string(shortName(type)), own}) {
            if (stem.empty() || reading.portraits.contains(type))
                continue;
            const auto file = level.files.emplace_back(fmt::format("{}/{}.png", folder, stem));
            const auto bytes = files.read(file);
            const auto* old =
                previous && previous->portraits.contains(type) ? &previous->portraits.at(type) : nullptr;
            if (bytes && old && (old->source == bytes || *old->source == *bytes))
                reading.portraits[type] = *old;
            else if (auto png = bytes ? decodePng(*bytes, file, diagnostics) : std::nullopt)
                reading.portraits[type] = {bytes, viewsOf(std::move(png->image))};
            if (const auto made = reading.portraits.find(type); made != reading.portraits.end())
                pictureBytes += std::span(made->second.views->front().image->pixels).size_bytes();
            if (pictureBytes > limits::unpackedBytes) {
                diagnostics.warning({file},
                                    "the NPCs' pictures take more than {} MB, so the rest are not shown",
                                    limits::unpackedBytes / limits::megabyte);
                return;
            }
        }
    }
}

/// Those of one group go into battle together, led by the first.
std::vector<Link> groupLinks(const Contents& contents) {
    std::vector<Link> links;
    for (const auto& group : contents.groups)
        for (std::size_t at = 1; at < group.members.size(); ++at)
            links.push_back(
                {contents.npcs[group.members[0]].id, contents.npcs[group.members[at]].id, "Same group"});
    return links;
}

std::string nameOf(const Project& project, const Sources& sources) {
    for (const auto& file : sources.files)
        if (!file->namePrefix.empty())
            return file->namePrefix.substr(0, file->namePrefix.size() - 1);
    return project.files.empty() ? "map" : std::string(project.files[0].name());
}

/// In the order of the files, then of the preprocessed text.
void addPlacements(Level& level, Reading& reading) {
    const auto& contents = *reading.contents;
    for (const auto& file : contents.sources.files) {
        std::multimap<std::uint32_t, Placement> byToken;
        const auto add = [&](const Part& part, Placement placement) {
            reading.placements[{part.variable->key, part.offset}] = placement.id;
            byToken.emplace(part.variable->first, std::move(placement));
        };
        for (const auto& npc : contents.npcs)
            if (npc.data.file == file.get())
                add(npc.data, placementOf(contents, npc));
        for (const auto& entity : contents.entities)
            if (entity.script->whole.file == file.get())
                add(entity.script->partOf(*entity.call->head), placementOf(entity));
        for (auto& [token, placement] : byToken)
            level.placements.push_back(std::move(placement));
    }
    for (const auto& placement : level.placements) {
        Path route{.users = {placement.id}};
        for (const auto& grip : placement.grips)
            if (!grip.tethered)
                route.points.push_back(grip.position);
        if (route.points.size() > 1) {
            route.points.push_back(route.points.front());
            level.paths.push_back(std::move(route));
        }
    }
}

} // namespace

std::shared_ptr<const Reading> readingOf(const Level& level) {
    return std::any_cast<std::shared_ptr<const Reading>>(level.native);
}

std::optional<Level> readLevel(const Project& project, const FileReader& files, const Level* previous,
                               Diagnostics& diagnostics) {
    const auto before =
        previous && haveSameSources(previous->project, project) ? readingOf(*previous) : nullptr;
    auto sources = scanSources(project, files, before ? &before->contents->sources : nullptr);
    const auto reading = std::make_shared<Reading>(Reading{.isInCheckout = isCheckout(project.root, files)});
    if (!reportSlips(sources, files, reading->isInCheckout, diagnostics) || !fitsEditor(sources, diagnostics))
        return std::nullopt;
    for (const auto& file : sources.files)
        warnOfUnfitNumbers(*file, diagnostics);
    const auto contents = reading->contents = std::make_shared<Contents>(findContents(std::move(sources)));
    const auto ground = reading->ground =
        readGround(project, files, before ? before->ground : nullptr, diagnostics);
    reading->colliders = collidersWithBlocks(ground, project, diagnostics);
    reading->scenery = {ground, &ground->scenery};
    for (const auto& entry : ground->meshes.entries)
        if (entry.use.role == MeshRole::Model && entry.mesh)
            reading->models[entry.use.type] = entry.mesh;

    Level level{.project = project,
                .name = nameOf(project, contents->sources),
                .schema = placementSchema(),
                .terrain = ground->terrain,
                .settings = {{"NPCs", std::ssize(contents->npcs)},
                             {"entities", std::ssize(contents->entities)},
                             {"colliders", std::ssize(ground->colliders)}},
                .files = ground->meshes.files(),
                .native = std::shared_ptr<const Reading>(reading)};
    level.storedPose = [contents](const Placement& placement, const Pose& pose) {
        return storedPoseOf(*contents, placement, pose);
    };
    level.member = [contents](const Placement& placement, std::string_view path) {
        return placementMember(*contents, placement, path);
    };
    addPlacements(level, *reading);
    warnOfUnfitFields(level, diagnostics);
    level.links = groupLinks(*contents);
    level.budgets = budgetsOf(*contents);
    std::set<FileId> all(project.files.begin(), project.files.end());
    for (const auto& file : contents->sources.files) {
        level.scripts.push_back(file->file);
        for (const auto& [included, text] : file->texts)
            all.insert(included);
    }
    level.files.insert(level.files.end(), all.begin(), all.end());
    if (!level.scripts.empty())
        readPortraits(*reading, before.get(), level, files, diagnostics);
    return level;
}

} // namespace diorama::papermario
