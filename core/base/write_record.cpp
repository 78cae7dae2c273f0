#include "core/base/write_record.h"

#include "core/base/folders.h"
#include "core/base/readers.h"
#include "core/base/system/paths.h"
#include "core/base/text_file.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

// A record is words that each end in a zero byte: four for each replacement, then this one.
constexpr std::string_view committed{"committed\0", 10};
constexpr std::size_t wordsInEntry = 4;

fs::path recordFolder() {
    const auto cache = cacheFolder();
    return cache.empty() ? fs::path() : fs::path(cache) / "writes";
}

/// Changes when someone else writes the file.
std::string stampOf(const fs::path& file) {
    std::error_code error;
    const auto size = fs::file_size(file, error);
    return error ? "none"
                 : fmt::format("{} {}", size, fs::last_write_time(file, error).time_since_epoch().count());
}

std::vector<std::string> wordsOf(std::string_view record) {
    std::vector<std::string> words;
    for (auto end = record.find('\0'); end != std::string_view::npos; end = record.find('\0')) {
        words.emplace_back(record.substr(0, end));
        record.remove_prefix(end + 1);
    }
    return words;
}

/// Gives the file that now has the new bytes. An outside change since the crash is never overwritten.
FileId place(const Replacement& replacement, std::string_view stamp, Diagnostics& diagnostics) {
    const FileId target(replacement.target.generic_string());
    auto goal = replacement.target;
    std::error_code error;
    if (stampOf(goal) != stamp)
        for (int number = 1; number == 1 || fs::exists(goal, error); ++number)
            goal = fmt::format("{}.interrupted-{}", target.path(), number);
    if (const auto failure = replaceFile(replacement.temporary, goal)) {
        diagnostics.warning({target}, "a save was cut short, and cannot be finished: {}", *failure);
        return {};
    }
    flushFolder(goal.parent_path());
    const FileId placed(goal.generic_string());
    if (placed != target)
        diagnostics.warning({target}, "a save was cut short, and this file has changed since; ours is '{}'",
                            placed.displayPath());
    return placed;
}

/// False if something is left for another time.
bool settle(std::string_view record, Diagnostics& diagnostics) {
    const auto words = wordsOf(record);
    const bool isCommitted = words.size() % wordsInEntry == 1 && record.ends_with(committed);
    std::vector<std::string> finished;
    bool isSettled = true;
    std::error_code ignored;
    for (std::size_t at = 0; at + wordsInEntry <= words.size(); at += wordsInEntry) {
        const Replacement replacement{words[at], words[at + 1], words[at + 2]};
        fs::remove(replacement.backup, ignored);
        if (!isCommitted)
            fs::remove(replacement.temporary, ignored);
        if (!isCommitted || !fs::exists(replacement.temporary, ignored))
            continue;
        const auto placed = place(replacement, words[at + 3], diagnostics);
        isSettled = isSettled && placed;
        if (placed == FileId(words[at]))
            finished.push_back(placed.displayPath());
    }
    if (!finished.empty())
        diagnostics.warning({}, "a save was cut short, and has now been finished: {}", joinList(finished));
    return isSettled;
}

} // namespace

WriteRecord::WriteRecord(std::string_view name, std::span<const Replacement> replacements) {
    const auto folder = recordFolder();
    if (folder.empty())
        return;
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    auto file = SystemFile::create(folder / name);
    if (!file)
        return;
    path_ = folder / name;
    file->lock();
    std::string text;
    for (const auto& [target, temporary, backup] : replacements)
        for (const auto& word : {target.string(), temporary.string(), backup.string(), stampOf(target)})
            text.append(word) += '\0';
    if (!file->append(text))
        file_.emplace(std::move(*file));
}

WriteRecord::~WriteRecord() {
    std::error_code ignored;
    if (!path_.empty())
        fs::remove(path_, ignored);
}

void WriteRecord::commit() {
    if (file_ && !file_->append(committed) && !file_->flush())
        flushFolder(path_.parent_path());
}

void finishInterruptedWrites(Diagnostics& diagnostics) {
    using namespace std::chrono_literals;
    for (const auto path : entriesOf(recordFolder().generic_string())) {
        const auto claim = SystemFile::claim(path.path());
        const auto record = claim ? DiskReader().read(path) : nullptr;
        std::error_code ignored;
        // An empty one may be so new that its writer has yet to lock it.
        if (record && (record->empty()
                           ? fs::file_time_type::clock::now() - fs::last_write_time(path.path(), ignored) > 1h
                           : settle(*record, diagnostics)))
            fs::remove(path.path(), ignored);
    }
}

} // namespace diorama
