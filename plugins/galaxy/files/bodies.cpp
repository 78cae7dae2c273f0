#include "plugins/galaxy/files/bodies.h"

#include "core/base/folders.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/c/compiler.h"
#include "exporters/rarc/rarc.h"
#include "plugins/galaxy/files/table_kinds.h"
#include "plugins/galaxy/files/whole_number.h"

#include <algorithm>
#include <set>

namespace diorama::galaxy {
namespace {

/// Floors that differ get colours that differ; the usual one is a calm green.
Material materialFor(const jmap::Table* attributes, std::size_t row) {
    constexpr std::array<std::uint32_t, 8> colours{0xFF8FB573, 0xFF4A3340, 0xFF9FD8F0, 0xFFA9825A,
                                                   0xFFE8552D, 0xFFD2F1FA, 0xFFC9A24B, 0xFF9A9FC4};
    // The game's codes have six bits. Each name is a part of the mesh, so any others share one.
    constexpr std::uint32_t codeCount = 64;
    const auto code = static_cast<std::uint32_t>(wholeNumber(
        attributes && row < attributes->rows.size() ? attributes->number(row, "Floor_code", 0) : 0));
    return {code < codeCount ? fmt::format("Floor_code {}", code) : "Unknown Floor_code",
            colours[code == 0 ? 0 : 1 + (code - 1) % (colours.size() - 1)]};
}

SharedMesh meshOf(const kcl::Collision& collision, const jmap::Table* attributes) {
    auto mesh = std::make_shared<Mesh>();
    for (const auto& prism : collision.prisms)
        if (const auto corners = collision.cornersOf(prism))
            addTriangle(*mesh, *corners, materialFor(attributes, prism.attribute));
    return mesh;
}

/// A row for each of the mesh's materials. "Floor_code=5" in a material's name sets that field.
std::shared_ptr<const jmap::Table> attributesOf(const Mesh& mesh, FileId source, Diagnostics& diagnostics) {
    constexpr std::array<std::pair<const char*, int>, 5> widths{
        {{"camera_id", 8}, {"Sound_code", 7}, {"Floor_code", 6}, {"Wall_code", 4}, {"Camera_through", 1}}};
    std::vector<jmap::Column> columns;
    for (int shift = 0; const auto& [name, width] : widths) {
        columns.push_back({name, jmap::hashOf(name), jmap::Type::Int, ((1U << width) - 1) << shift,
                           static_cast<std::uint8_t>(shift)});
        shift += width;
    }
    std::vector<jmap::Row> rows;
    for (const auto& part : mesh.parts) {
        const auto name = toLower(part.material.name);
        auto& row = rows.emplace_back();
        for (const auto& column : columns) {
            const auto key = toLower(column.name) + '=';
            const auto digits = name.substr(std::min(name.find(key), name.size())).erase(0, key.size());
            const auto given = digits.substr(0, digits.find_first_not_of("0123456789"));
            const auto number = given.empty() ? (column.name == "camera_id" ? 0xFF : 0)
                                              : parseInteger(given).value_or(INT64_MAX);
            const auto reason = jmap::whyUnfit(number, column, std::endian::big);
            if (reason)
                diagnostics.error({source}, "the material '{}' sets {}, but {}", part.material.name,
                                  column.name, *reason);
            row.emplace_back(reason ? 0 : number);
        }
    }
    const auto bytes = std::make_shared<const std::string>(jmap::packedBinaryOf(columns, rows));
    return jmap::readTable(FileId(source.path() + ".pa"), bytes, knownColumnNames(), diagnostics);
}

std::optional<Body> bodyOfMesh(const ImportedMeshes::Entry& entry, const Body* before,
                               Diagnostics& diagnostics) {
    if (before && before->mesh == entry.mesh && before->collision)
        return *before;
    const auto source = entry.use.file;
    auto bytes = kcl::write(*entry.mesh, {source}, diagnostics);
    if (!bytes)
        return std::nullopt;
    return Body{kcl::read(source, *bytes, diagnostics), attributesOf(*entry.mesh, source, diagnostics),
                entry.mesh, source, std::make_shared<const std::string>(std::move(*bytes))};
}

std::optional<Body> bodyOfBlocks(std::span<const Block> blocks, FileId source, Diagnostics& diagnostics) {
    auto mesh = std::make_shared<Mesh>();
    for (const auto& block : blocks)
        for (const auto& triangle : trianglesOf(block))
            addTriangle(*mesh, triangle, {"block", 0xFFC8A878});
    return mesh->parts.empty() ? std::nullopt
                               : bodyOfMesh({.use = {.file = source}, .mesh = mesh}, nullptr, diagnostics);
}

bool namesSlab(const Project& project, const FileReader& files) {
    return std::ranges::any_of(project.files, [&](FileId file) {
        const auto text = c::isCppSource(file) ? files.read(file) : nullptr;
        return text && text->find(slabName) != std::string::npos;
    });
}

const Body& slab() {
    constexpr Block shape{.size = {400, 50, 400}};
    static const auto body = [&] {
        Diagnostics none;
        return bodyOfBlocks({&shape, 1}, FileId(":/galaxy/slab"), none).value();
    }();
    return body;
}

std::optional<Body> bodyOfFiles(FileId collision, FileId attributes, const Body* before,
                                const FileReader& files, Diagnostics& diagnostics) {
    Body body{.source = collision, .bytes = readMember(collision, files, diagnostics)};
    const auto table = files.read(attributes);
    if (before && before->collision && before->bytes == body.bytes &&
        (before->attributes ? before->attributes->bytes : nullptr) == table)
        return *before;
    body.collision = body.bytes ? kcl::read(collision, *body.bytes, diagnostics) : nullptr;
    if (!body.collision)
        return std::nullopt;
    body.attributes = table ? jmap::readTable(attributes, table, knownColumnNames(), diagnostics) : nullptr;
    body.mesh = meshOf(*body.collision, body.attributes.get());
    return body;
}

/// Damage in the game's own files must not keep the level from being exported.
void appendAsWarnings(Diagnostics& to, const Diagnostics& from) {
    for (auto diagnostic : from.all()) {
        diagnostic.severity = Severity::Warning;
        to.add(std::move(diagnostic));
    }
}

std::optional<Body> bodyOfGame(std::string_view root, std::string_view name, const Body* before,
                               const FileReader& files, Diagnostics& diagnostics) {
    if (root.empty() || name.find_first_of("/\\") != std::string_view::npos)
        return std::nullopt;
    Diagnostics damage;
    const FileId file(fmt::format("{}/ObjectData/{}.arc", root, name));
    const auto archive = openArchive(file, rarc::open, files, damage);
    std::optional<Body> body;
    for (const auto& member : archive ? archive->members() : std::vector<std::string>())
        if (!body && toLower(member).ends_with(toLower(fmt::format("/{}.kcl", name))))
            body = bodyOfFiles(file.member(member, rarc::open),
                               file.member(member.substr(0, member.rfind('.')) + ".pa", rarc::open), before,
                               files, damage);
    appendAsWarnings(diagnostics, damage);
    return body;
}

} // namespace

void readBodies(Stage& stage, const Project& project, const FileReader& files, const Stage* previous,
                Diagnostics& diagnostics) {
    const auto before = [&](std::string_view name) {
        return previous && previous->bodies.contains(name) ? &previous->bodies.find(name)->second : nullptr;
    };
    const auto keep = [&](std::string_view name, std::optional<Body> body) {
        if (body)
            stage.bodies.emplace(name, std::move(*body));
    };
    stage.meshes = importMeshes(project, files, previous ? &previous->meshes : nullptr, diagnostics);
    for (const auto& entry : stage.meshes.entries)
        if (const auto name = stemOf(entry.use.file); entry.mesh && entry.use.role == MeshRole::Collision)
            keep(name, bodyOfMesh(entry, before(name), diagnostics));
    for (const auto file : project.files)
        if (const auto name = stemOf(file); file.extension() == ".kcl")
            keep(name, bodyOfFiles(file, files.find(file.folder(), name + ".pa"), before(name), files,
                                   diagnostics));
    if (namesSlab(project, files))
        keep(slabName, slab());
    stage.blockShapes = project.blocks;
    stage.blocks = previous && previous->blocks && previous->blockShapes == project.blocks
                       ? previous->blocks
                       : bodyOfBlocks(project.blocks, project.manifest, diagnostics);
    std::set<std::string_view> placed;
    for (const auto& zone : stage.zones)
        for (const auto& table : zone.tables)
            for (std::size_t row = 0; !stage.root.empty() && row < table.table->rows.size(); ++row)
                placed.insert(table.table->text(row, "name"));
    for (const auto name : placed)
        if (!stage.bodies.contains(name))
            keep(name, bodyOfGame(stage.root, name, before(name), files, diagnostics));
    for (const auto& entry : stage.meshes.entries)
        if (entry.mesh && entry.use.role == MeshRole::Model)
            stage.bodies.try_emplace(entry.use.type, Body{.source = entry.use.file}).first->second.mesh =
                entry.mesh;
}

std::optional<Body> findBody(const Stage& stage, std::string_view name, const FileReader& files,
                             Diagnostics& diagnostics) {
    const auto known = stage.bodies.find(name);
    return known != stage.bodies.end() ? known->second
                                       : bodyOfGame(stage.root, name, nullptr, files, diagnostics);
}

} // namespace diorama::galaxy
