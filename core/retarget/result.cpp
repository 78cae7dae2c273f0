// The new level is meant to be opened and edited, so a later export must tell its own files from the user's
// work.
#include "core/retarget/retarget.h"

#include "core/base/csv.h"
#include "core/base/readers.h"
#include "core/base/text_file.h"
#include "core/document/outputs.h"
#include "core/retarget/losses.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace diorama::retarget {
namespace {

constexpr std::string_view levelFolder = "level/";
constexpr std::string_view recordName = ".retargeted.csv";

/// 64-bit FNV-1a.
std::string checksumOf(std::string_view bytes) {
    std::uint64_t sum = 0xCBF29CE484222325;
    for (const unsigned char byte : bytes)
        sum = (sum ^ byte) * 0x100000001B3;
    return fmt::format("{:016x}", sum);
}

/// The files that the record lists and that are still as it says. One that cannot be read lists none.
std::set<FileId> untouchedFiles(FileId folder) {
    Diagnostics unheard;
    const auto record =
        readCsv(placeOf({std::string(recordName)}, folder), DiskReader(), {"file", "fnv1a64"}, unheard);
    std::set<FileId> files;
    if (!record)
        return files;
    for (const auto& row : record->rows) {
        const auto file = placeOf({row[*record->column("file")].text}, folder);
        const auto bytes =
            relativePath(file.path(), folder.path()).starts_with("../") ? std::nullopt : storedBytes(file);
        if (bytes && checksumOf(*bytes) == row[*record->column("fnv1a64")].text)
            files.insert(file);
    }
    return files;
}

Output recordOf(std::span<const Output> outputs) {
    Output record{std::string(recordName), "file,fnv1a64\n"};
    std::set<std::string> rows;
    for (const auto& output : outputs)
        rows.insert(csvLine(std::array{output.name, checksumOf(output.bytes)}));
    for (const auto& row : rows)
        record.bytes += row;
    return record;
}

std::set<FileId> filesOf(std::initializer_list<const Level*> levels) {
    std::set<FileId> files;
    for (const auto* level : levels)
        for (const auto& some :
             {level->files, level->scripts, level->project.files, {level->project.manifest}})
            for (const auto file : some)
                files.insert(file.outermost());
    return files;
}

/// Gives the files of the earlier result that this one does not have.
std::vector<FileId> checkRoom(std::span<const Output> outputs, FileId folder, const std::set<FileId>& inputs,
                              Diagnostics& diagnostics) {
    auto untouched = untouchedFiles(folder);
    for (const auto& output : outputs) {
        const auto file = placeOf(output, folder);
        const bool isOurs = untouched.erase(file) != 0;
        const auto bytes = storedBytes(file);
        if (bytes && inputs.contains(file)) {
            diagnostics.error({},
                              "the export would replace '{}', which it is made from; choose another folder",
                              file.displayPath());
            break;
        }
        if (bytes && !isOurs && *bytes != output.bytes)
            diagnostics.error(
                {},
                "'{}' is not as an earlier export left it, and may be your work; move or delete "
                "it, or choose another folder",
                file.displayPath());
    }
    std::erase_if(untouched, [&](FileId file) { return inputs.contains(file); });
    return {untouched.begin(), untouched.end()};
}

} // namespace

std::optional<Result> retargetLevel(const Source& source, const TypeMap& map, Target& target, FileId folder,
                                    Diagnostics& diagnostics) {
    auto report = placeObjects(source, map, target, diagnostics);
    if (!report)
        return std::nullopt;
    Diagnostics found;
    auto outputs = exportedOutputs(target.workspace(), found);
    auto copies = target.copyFor(placeOf({std::string(levelFolder)}, folder), found);
    // Their places are in text that is on no disk.
    for (const auto& problem : found.all())
        if (problem.severity == Severity::Error)
            diagnostics.error({}, "the level for {} cannot be exported: {}", target.description().title,
                              lastingText(problem.message, target));
    if (found.hasErrors() || !outputs)
        return std::nullopt;
    reportMessages(found, target, *report);

    Result result{std::move(*report), std::move(*outputs)};
    for (auto& copy : copies)
        copy.name.insert(0, levelFolder);
    result.manifest = placeOf(copies.front(), folder);
    std::ranges::move(copies, std::back_inserter(result.outputs));
    result.outputs.push_back({"report.txt", reportText(result.report, Detail::Whole)});
    const auto errorsBefore = diagnostics.errorCount();
    result.stale =
        checkRoom(result.outputs, folder, filesOf({source.level.get(), &target.base()}), diagnostics);
    result.outputs.push_back(recordOf(result.outputs));
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(result)) : std::nullopt;
}

void removeStale(const Result& result) {
    for (std::error_code ignored; const auto file : result.stale)
        std::filesystem::remove(file.path(), ignored);
}

FileId typeMapIn(FileId folder, const Description& from, const Description& to) {
    return placeOf({fmt::format("{}-to-{}.csv", from.id, to.id)}, folder);
}

} // namespace diorama::retarget
