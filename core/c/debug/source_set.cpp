#include "core/c/debug/source_set.h"

#include "core/base/layered_readers.h"
#include "core/base/readers.h"
#include "core/c/debug/enumerators.h"

#include <algorithm>

namespace diorama::c {

Bytes SourceSet::Recorder::read(FileId file) const {
    const auto [entry, isNew] = kept_.bytes_.try_emplace(file);
    if (isNew)
        entry->second = files_.read(file);
    return entry->second;
}

FileId SourceSet::Recorder::find(std::string_view folder, std::string_view written) const {
    const auto [entry, isNew] = kept_.found_.try_emplace({std::string(folder), std::string(written)});
    if (isNew)
        entry->second = files_.find(folder, written);
    return entry->second;
}

bool SourceSet::isUnchangedIn(const FileReader& files) const {
    return std::ranges::all_of(bytes_, [&](const auto& entry) {
        const auto now = files.read(entry.first);
        return now == entry.second || (now && entry.second && *now == *entry.second);
    });
}

Bytes SourceSet::read(FileId file) const {
    // To compile sooner, an engine may have left out of its headers what no source names.
    if (auto whole = file.isBuiltIn() ? DiskReader().read(file) : nullptr)
        return whole;
    const auto found = bytes_.find(file);
    return found == bytes_.end() ? nullptr : found->second;
}

FileId SourceSet::find(std::string_view folder, std::string_view written) const {
    const auto found = found_.find({std::string(folder), std::string(written)});
    return found == found_.end() ? FileId() : found->second;
}

std::string SourceSet::expand(std::string_view text, FileId file) const {
    const auto unit = std::ranges::find_if(
        units, [&](const Unit& each) { return std::ranges::count(each.files, file) != 0; });
    if (unit == units.end())
        return std::string(text);
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = expanded_.try_emplace({unit->source, std::string(text)});
    if (!isNew)
        return entry->second;
    const FileId last(":/c/watch.c");
    auto options = unit->options;
    options.prelude.push_back(unit->source);
    Diagnostics ignored;
    const auto stream = preprocess(last, MadeFiles(*this, last, std::string(text)), options, ignored);
    const auto start =
        std::ranges::find_if(stream.tokens, [&](const Token& token) { return token.site.file == last; });
    return entry->second = spellOutEnumerators({start, stream.tokens.end()}, stream.tokens);
}

} // namespace diorama::c
