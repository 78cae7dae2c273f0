#include "plugins/opensnes/runtime/rom_data.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "exporters/wla/included_data.h"
#include "plugins/opensnes/video/video.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

/// The console cannot address more.
constexpr std::size_t mostBytes = 16 * limits::megabyte;

const Output* liveTableFor(FileId file, const std::vector<Output>& tables) {
    // Two layers may differ only in letter case, so an exact name wins.
    auto found = std::ranges::find(tables, file.name(), &Output::name);
    if (found == tables.end())
        found = std::ranges::find_if(
            tables, [&](const Output& table) { return equalsIgnoringCase(table.name, file.name()); });
    return found == tables.end() ? nullptr : &*found;
}

bool affectsPlay(FileId file) {
    const auto extension = file.extension();
    return extension == ".m16" || extension == ".b16" || extension == ".o16";
}

} // namespace

std::optional<c::HostData> RomData::add(FileId assembly, const Sources& sources, Diagnostics& diagnostics) {
    files_.push_back(assembly);
    c::HostData data{.name = assembly.path()};
    std::size_t earlierBytes = 0;
    for (const auto& include : includes_)
        earlierBytes += include.size;
    std::map<FileId, std::string> included;
    for (const auto& line : wla::readIncludedData(assembly, sources.files, diagnostics)) {
        const auto offset = static_cast<std::uint32_t>(data.bytes.size());
        if (line.kind == wla::DataLine::Kind::Label) {
            data.labels.push_back({line.text, offset, line.span});
        } else if (!data.labels.empty()) {
            const auto* live = liveTableFor(line.file, sources.liveTables);
            const auto [known, isNew] = included.try_emplace(line.file);
            if (isNew)
                known->second = live ? live->bytes : readInclude(line.file, line.span, sources, diagnostics);
            if (earlierBytes + offset + known->second.size() > mostBytes) {
                diagnostics.error(line.span, "with '{}', the included files take more than {} MB, the limit",
                                  line.text, mostBytes / limits::megabyte);
                return std::nullopt;
            }
            data.bytes += known->second;
            includes_.push_back({data.labels.front().span, offset,
                                 static_cast<std::uint32_t>(data.bytes.size()) - offset,
                                 live && line.file.extension() == ".o16"});
        }
    }
    return data.labels.empty() ? std::nullopt : std::optional(std::move(data));
}

std::string RomData::readInclude(FileId file, Span namedAt, const Sources& sources,
                                 Diagnostics& diagnostics) {
    files_.push_back(file);
    if (const auto bytes = sources.files.read(file))
        return bytes->substr(0, mostBytes + 1);
    if (affectsPlay(file))
        diagnostics.warning(
            namedAt, "'{}' does not exist and the open map does not export it, so it is empty", file.name());
    else if (sources.buildsGraphics)
        return buildGraphics(file, sources.files, files_).value_or("");
    return {};
}

const RomData::Include* RomData::includeAt(const c::Global& block, c::Address address) const {
    const auto found = std::ranges::find_if(includes_, [&](const Include& include) {
        return include.block == block.span && address - block.address - include.offset < include.size;
    });
    return found == includes_.end() ? nullptr : &*found;
}

std::optional<std::uint32_t> RomData::bytesFrom(const c::Program& program, c::Address address) const {
    const auto* global = program.globalAt(address);
    if (!global)
        return std::nullopt;
    const auto* include = includeAt(*global, address);
    return global->address + (include ? include->offset + include->size : global->size) - address;
}

bool RomData::isLevelTable(const c::Program& program, c::Address address) const {
    const auto* global = program.globalAt(address);
    const auto* include = global ? includeAt(*global, address) : nullptr;
    return include && include->isLevelTable && address == global->address + include->offset;
}

} // namespace diorama::opensnes
