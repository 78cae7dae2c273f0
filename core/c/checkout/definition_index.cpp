#include "core/c/checkout/definition_index.h"

#include "core/base/readers.h"
#include "core/base/system/paths.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/write_files.h"
#include "core/c/checkout/index_cache.h"

#include <algorithm>

#include <filesystem>
#include <mutex>
#include <set>

namespace diorama::c {
namespace {

namespace fs = std::filesystem;
using File = DefinitionIndex::File;

std::vector<File> listSources(FileId root, const std::vector<std::string>& folders) {
    std::vector<File> files;
    for (const auto& folder : folders) {
        std::error_code error;
        for (fs::recursive_directory_iterator
                 entry(fs::path(root.path()) / folder, fs::directory_options::skip_permission_denied, error),
             end;
             !error && entry != end; entry.increment(error)) {
            const auto path = entry->path().generic_string();
            const auto extension = toLower(path.substr(std::min(path.rfind('.'), path.size())));
            if (extension != ".c" && extension != ".cpp" && extension != ".inc")
                continue;
            std::error_code unreadable;
            const auto size = entry->file_size(unreadable);
            const auto time = entry->last_write_time(unreadable).time_since_epoch().count();
            if (!unreadable && path.find('\n') == path.npos)
                files.push_back({FileId(path), fmt::format("{}@{}", size, time)});
        }
    }
    std::ranges::sort(files, [](const File& a, const File& b) { return a.id.path() < b.id.path(); });
    return files;
}

struct Remembered {
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<const DefinitionIndex>> byKey;
};

Remembered& remembered() {
    static Remembered indices;
    return indices;
}

std::string keyOf(FileId root, const std::vector<std::string>& folders) {
    return root.path() + '\n' + joinList(folders, "\n");
}

FileId cacheFileFor(const std::string& key) {
    const auto folder = cacheFolder();
    return folder.empty()
               ? FileId()
               : FileId(fmt::format("{}/checkouts/{:016x}.txt", folder, std::hash<std::string>()(key)));
}

bool haveSameStamps(const std::vector<File>& left, const std::vector<File>& right) {
    return std::ranges::equal(
        left, right, [](const File& a, const File& b) { return a.id == b.id && a.stamp == b.stamp; });
}

/// False if it was stopped.
bool outline(std::vector<File>& files, const std::vector<File>& earlier, const Progress& progress) {
    std::map<FileId, const File*> known;
    for (const auto& file : earlier)
        known.emplace(file.id, &file);
    for (std::size_t at = 0; at < files.size(); ++at) {
        auto& file = files[at];
        if (const auto old = known.find(file.id); old != known.end() && old->second->stamp == file.stamp)
            file.outline = old->second->outline;
        else if (!progress.report("Indexing the checkout", at, files.size()))
            return false;
        else if (const auto text = DiskReader().read(file.id))
            file.outline = outlineDefinitions(*text);
    }
    return true;
}

} // namespace

std::shared_ptr<const DefinitionIndex>
DefinitionIndex::of(FileId root, const std::vector<std::string>& folders, const Progress& progress) {
    auto files = listSources(root, folders);
    const auto key = keyOf(root, folders);
    const std::scoped_lock lock(remembered().mutex);
    auto& index = remembered().byKey[key];
    if (index && haveSameStamps(index->files(), files))
        return index;
    const auto cacheFile = cacheFileFor(key);
    const auto cached = !index && cacheFile ? DiskReader().read(cacheFile) : nullptr;
    auto stored = cached ? readIndexCache(*cached) : std::vector<File>();
    if (cached && haveSameStamps(stored, files))
        return index = std::make_shared<const DefinitionIndex>(std::move(stored));
    if (!outline(files, index ? index->files() : stored, progress))
        return nullptr;
    // A cache that cannot be written costs only time.
    Diagnostics ignored;
    if (cacheFile)
        writeFile(cacheFile, indexCacheText(files), ignored);
    return index = std::make_shared<const DefinitionIndex>(std::move(files));
}

std::shared_ptr<const DefinitionIndex> DefinitionIndex::lastOf(FileId root,
                                                               const std::vector<std::string>& folders) {
    std::unique_lock lock(remembered().mutex);
    auto index = remembered().byKey[keyOf(root, folders)];
    lock.unlock();
    return index ? index : of(root, folders);
}

DefinitionIndex::DefinitionIndex(std::vector<File> files) : files_(std::move(files)) {
    for (const auto& file : files_) {
        byId_.emplace(file.id, &file);
        for (const auto& definition : file.outline.definitions)
            places_[definition.name].push_back({file.id, &definition});
    }
    linkIncludes();
}

void DefinitionIndex::linkIncludes() {
    // By paths in lower case, as `FileReader::find` forgives it.
    std::unordered_multimap<std::string, FileId> byName, byPath;
    for (const auto& file : files_) {
        byName.emplace(toLower(file.id.name()), file.id);
        byPath.emplace(toLower(file.id.path()), file.id);
    }
    // Include paths are not known here, but most are folders above the file.
    const auto resolve = [&](FileId from, std::string name) {
        std::ranges::replace(name, '\\', '/');
        for (auto folder = from.folder(); !folder.empty();
             folder = folder.substr(0, std::min(folder.rfind('/'), folder.size() - 1))) {
            auto path = fmt::format("{}/{}", folder, name);
            if (name.find("./") != std::string::npos)
                path = fs::path(path).lexically_normal().generic_string();
            const auto [first, last] = byPath.equal_range(toLower(path));
            const auto exact =
                std::find_if(first, last, [&](const auto& each) { return each.second.path() == path; });
            if (first != last)
                return (exact != last ? exact : first)->second;
        }
        name = toLower(name);
        const auto [first, last] = byName.equal_range(name.substr(name.rfind('/') + 1));
        const auto found = std::find_if(
            first, last, [&](const auto& each) { return toLower(each.second.path()).ends_with('/' + name); });
        return found == last ? FileId() : found->second;
    };
    for (const auto& file : files_)
        for (const auto& name : file.outline.includes)
            if (const auto included = resolve(file.id, name))
                includers_.emplace(included, file.id);
}

const File* DefinitionIndex::find(FileId file) const {
    const auto found = byId_.find(file);
    return found == byId_.end() ? nullptr : found->second;
}

std::vector<DefinitionIndex::Place> DefinitionIndex::placesOf(std::string_view name) const {
    const auto found = places_.find(name);
    return found == places_.end() ? std::vector<Place>() : found->second;
}

std::vector<FileId> DefinitionIndex::hostsOf(FileId file) const {
    std::vector<FileId> hosts;
    std::vector pending{file};
    std::set seen{file};
    for (std::size_t at = 0; at < pending.size(); ++at) {
        const auto [first, last] = includers_.equal_range(pending[at]);
        if (first == last)
            hosts.push_back(pending[at]);
        for (auto each = first; each != last; ++each)
            if (seen.insert(each->second).second)
                pending.push_back(each->second);
    }
    return hosts;
}

std::vector<FileId> DefinitionIndex::sourcesDefining(std::string_view name) const {
    std::vector<FileId> sources;
    for (const auto& place : placesOf(name))
        if (!place.definition->isStatic)
            for (const auto host : hostsOf(place.file))
                if (std::ranges::count(sources, host) == 0)
                    sources.push_back(host);
    return sources;
}

} // namespace diorama::c
