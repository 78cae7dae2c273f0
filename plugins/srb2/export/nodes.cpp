#include "plugins/srb2/export/nodes.h"

#include "core/base/readers.h"
#include "core/base/system/process.h"
#include "core/base/text.h"
#include "core/base/write_files.h"
#include "exporters/wad/little_endian.h"
#include "plugins/srb2/map/limits.h"
#include "plugins/srb2/map/read_map.h"
#include "plugins/srb2/map/thing_fields.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

using Lumps = std::vector<wad::Lump>;

const std::string* find(const Lumps& lumps, std::string_view name) {
    const auto found = std::ranges::find(lumps, name, &wad::Lump::name);
    return found == lumps.end() ? nullptr : &found->bytes;
}

/// Uncompressed ZNODES are four counted lists: new vertices, subsectors, segments and nodes.
bool holdsANode(std::string_view nodes) {
    if (!nodes.starts_with('X'))
        return false;
    const std::size_t segmentSize = nodes.starts_with("XGL2") || nodes.starts_with("XGL3") ? 13 : 11;
    std::size_t at = 8;
    for (const std::size_t size : {std::size_t{8}, std::size_t{4}, segmentSize})
        if (at + 4 <= nodes.size())
            at += 4 + size * wad::numberAt<std::uint32_t>(nodes, at);
    return at + 4 <= nodes.size() && wad::numberAt<std::uint32_t>(nodes, at) > 0;
}

/// The builder writes a TEXTMAP afresh, since it renumbers the vertices.
bool keepsTheMap(const Lumps& before, const Lumps& after) {
    if (!find(before, "TEXTMAP"))
        return find(before, "THINGS") && find(after, "THINGS") &&
               *find(after, "THINGS") == *find(before, "THINGS");
    const auto read = [](const Lumps& lumps) {
        Diagnostics unheard;
        const auto* text = find(lumps, "TEXTMAP");
        return text ? readUdmf({{}, std::make_shared<const std::string>(*text)}, nullptr, unheard)
                    : std::nullopt;
    };
    const auto old = read(before);
    const auto fresh = read(after);
    return old && fresh && old->geometry->sectors.size() == fresh->geometry->sectors.size() &&
           std::ranges::equal(old->things, fresh->things, [](const Thing& left, const Thing& right) {
               for (std::uint32_t index = 0; index < field::Count; ++index)
                   if (thingValue(left, index) != thingValue(right, index))
                       return false;
               return true;
           });
}

/// No name from the level reaches the command, and both paths are absolute, so neither can pass for an
/// option.
tl::expected<Lumps, std::string> build(const Lumps& lumps) try {
    const TemporaryFolder folder;
    const FileId input(folder.path() + "/in.wad");
    const FileId output(folder.path() + "/out.wad");
    Diagnostics unheard;
    if (folder.path().empty() || !writeFile(input, wad::write(lumps), unheard))
        return tl::unexpected<std::string>("has no temporary folder to work in");
    std::vector<std::string> command = {"zdbsp",       "--no-prune", "--zero-reject",
                                        "--no-timing", "-o",         output.path()};
    if (find(lumps, "TEXTMAP"))
        command.emplace_back("--extended");
    command.push_back(input.path());
    const auto result = runProgram(command, std::chrono::minutes(2));
    if (!result)
        return tl::unexpected(result.error());
    const auto bytes = result->status == 0 ? DiskReader().read(output) : nullptr;
    const auto archive = bytes ? wad::open(output, *bytes, unheard) : nullptr;
    if (const auto said = trim(result->output); !archive)
        return tl::unexpected(fmt::format("failed: {}", said.substr(said.rfind('\n') + 1)));
    Lumps built;
    for (const auto& member : archive->members())
        built.push_back({std::string(wad::lumpName(member)), *archive->read(member, unheard)});
    if (!keepsTheMap(lumps, built))
        return tl::unexpected<std::string>("would change its Things or sectors");
    if (!hasNodes(built))
        return tl::unexpected<std::string>("finds nothing to divide; a map needs more than one convex room");
    return built;
} catch (const OverLimit& limit) {
    return tl::unexpected("cannot be checked: " + limit.message);
}

} // namespace

bool hasNodes(const Lumps& lumps) {
    const bool isText = find(lumps, "TEXTMAP");
    const auto* nodes = find(lumps, isText ? "ZNODES" : "NODES");
    const auto* subsectors = find(lumps, "SSECTORS");
    if (isText)
        return nodes && holdsANode(*nodes);
    return (nodes && !nodes->empty()) || (subsectors && subsectors->starts_with("XGL"));
}

void addNodes(Lumps& lumps, FileId map, Diagnostics& diagnostics) {
    if (auto built = build(lumps))
        lumps = std::move(*built);
    else
        diagnostics.warning({map}, "the game needs nodes to load {}, and zdbsp {}", lumps.front().name,
                            built.error());
}

} // namespace diorama::srb2
