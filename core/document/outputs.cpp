#include "core/document/outputs.h"

#include "core/base/limits.h"
#include "core/base/read_log.h"
#include "core/base/text_file.h"

#include <fstream>

namespace diorama {

std::optional<std::vector<Output>> exportedOutputs(const Workspace& workspace, Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    for (const auto& diagnostic : workspace.readDiagnostics().all())
        if (diagnostic.severity == Severity::Error)
            diagnostics.add(diagnostic);
    if (workspace.isStale())
        return std::nullopt;
    auto outputs = workspace.engine().exportLevel(*workspace.level(), diagnostics);
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(outputs)) : std::nullopt;
}

FileId placeOf(const Output& output, FileId folder) {
    return FileId(fmt::format("{}/{}", folder.path(), output.name));
}

std::optional<std::vector<FileWrite>> neededWrites(std::span<const Output> outputs, FileId folder,
                                                   Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    std::map<FileId, int> uses;
    std::vector<FileWrite> writes;
    for (const auto& output : outputs) {
        const auto file = placeOf(output, folder);
        // Names can come from the level, such as a layer's, or from an archive.
        if (relativePath(file.path(), folder.path()).starts_with("../"))
            diagnostics.error({}, "cannot export '{}': it would be outside the export folder", output.name);
        writes.push_back({file, output.bytes});
        ++uses[file];
    }
    if (diagnostics.errorCount() != errorsBefore)
        return std::nullopt;
    // Two of one name both stay, for the writer to refuse.
    std::erase_if(writes, [&](const FileWrite& write) {
        return uses[write.file] == 1 && stateOf(write.file).size == write.bytes.size() &&
               storedBytes(write.file) == write.bytes;
    });
    return writes;
}

ExportSummary summaryOf(std::span<const Output> outputs) {
    ExportSummary summary{outputs.size()};
    for (const auto& output : outputs)
        summary.bytes += output.bytes.size();
    return summary;
}

std::optional<std::string> storedBytes(FileId file) {
    const auto state = stateOf(file);
    if (!state.exists || state.size > limits::fileBytes)
        return std::nullopt;
    std::string bytes(state.size, '\0');
    std::ifstream stream(file.path(), std::ios::binary);
    return stream.read(bytes.data(), std::ssize(bytes)) ? std::optional(std::move(bytes)) : std::nullopt;
}

std::optional<ExportSummary> writeOutputs(std::span<const Output> outputs, FileId folder,
                                          Diagnostics& diagnostics) {
    const auto writes = neededWrites(outputs, folder, diagnostics);
    if (!writes || (!writes->empty() && !writeFiles(*writes, diagnostics)))
        return std::nullopt;
    return summaryOf(outputs);
}

} // namespace diorama
