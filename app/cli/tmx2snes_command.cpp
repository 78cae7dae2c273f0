// Stands in for the SDKs' tool of this name, in a Makefile that was written for it.
#include "app/cli/commands.h"

#include "core/base/folders.h"
#include "core/base/readers.h"
#include "core/base/text_file.h"
#include "core/document/outputs.h"

#include <algorithm>

namespace diorama::cli {
namespace {

/// The tool knows its files by their order, and the engine by their extensions. The first is the usual one.
FileId withKnownExtension(FileId file, std::initializer_list<std::string_view> extensions,
                          MemoryReader& files) {
    if (std::ranges::count(extensions, file.extension()) != 0)
        return file;
    return files.put(fmt::format("{}/{}{}", file.folder(), stemOf(file), *extensions.begin()),
                     *files.read(file));
}

} // namespace

int tmx2snesCommand(Context& context) {
    auto& diagnostics = context.diagnostics;
    const auto* engine = findEngine(context.engines, "opensnes");
    if (!engine)
        return context.usageError(unknownEngineMessage(context.engines, "opensnes"));
    const FileId map(context.arguments.tiledMap);
    const FileId tiles(context.arguments.tileNumbers);
    MemoryReader files;
    for (const auto file : {map, tiles})
        if (!files.read(file))
            reportUnreadable(file, {}, diagnostics);
    if (diagnostics.hasErrors())
        return context.finish();
    const Project project{.engine = engine->describe().id,
                          .files = {withKnownExtension(map, {".tmj", ".tmx", ".json"}, files),
                                    withKnownExtension(tiles, {".map"}, files)}};
    const auto level = engine->read(project, files, nullptr, diagnostics);
    const auto outputs =
        level && !diagnostics.hasErrors() ? engine->exportLevel(*level, diagnostics) : std::vector<Output>();
    // Unchanged tables are written too: the Makefile has no stamp, and would otherwise run this for ever.
    std::vector<FileWrite> writes;
    std::vector<std::string> names;
    for (const auto& output : outputs) {
        writes.push_back({placeOf(output, FileId(map.folder())), output.bytes});
        names.push_back(writes.back().file.displayPath());
    }
    if (!diagnostics.hasErrors() && writeFiles(writes, diagnostics) && !context.arguments.quiet)
        context.remark("Wrote " + joinList(names));
    return context.finish();
}

} // namespace diorama::cli
