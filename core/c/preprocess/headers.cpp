#include "core/c/preprocess/headers.h"

#include <algorithm>

namespace diorama::c::pp {
namespace {

constexpr std::size_t maxNameBytes = 4096;

} // namespace

std::optional<HeaderName> readHeaderName(std::span<const PpToken> tokens) {
    if (tokens.empty())
        return std::nullopt;
    const auto& first = tokens.front();
    if (first.kind == Tok::String && (first.text[0] == '"' || first.text[0] == '<'))
        return HeaderName{std::string(first.text.substr(1, first.text.size() - 2)), first.text[0] == '"',
                          first.site};
    const auto close = std::ranges::find(tokens, Tok::Greater, &PpToken::kind);
    if (first.kind != Tok::Less || close == tokens.end())
        return std::nullopt;
    return HeaderName{spell({tokens.begin() + 1, close}), false, first.site};
}

Headers::Headers(const FileReader& reader, std::vector<std::string> includePaths, Unit& unit)
    : reader_(reader), unit_(unit), searchPaths_(std::move(includePaths)) {
    for (auto& path : searchPaths_)
        std::ranges::replace(path, '\\', '/');
    searchPaths_.emplace_back(":/c/include");
}

SourceFile* Headers::open(FileId file) {
    if (const auto known = files_.find(file); known != files_.end())
        return &known->second;
    auto bytes = reader_.read(file);
    if (!bytes)
        return nullptr;
    opened_.push_back(file);
    return &files_.try_emplace(file, file, std::move(bytes), unit_).first->second;
}

Header Headers::find(const HeaderName& header, const Header& includer, bool isNext) {
    if (header.name.empty() || header.name.size() > maxNameBytes)
        return {};
    if (header.isQuoted && !isNext)
        if (auto* file = findIn(includer.file->id().folder(), header.name))
            return {file, includer.nextPath};
    for (auto path = isNext ? includer.nextPath : 0; path < searchPaths_.size(); ++path)
        if (auto* file = findIn(searchPaths_[path], header.name))
            return {file, path + 1};
    return {};
}

SourceFile* Headers::findIn(std::string_view folder, const std::string& name) {
    const auto [lookup, isNew] = lookups_.try_emplace({folder, name});
    if (isNew)
        lookup->second = open(reader_.find(folder, name));
    return lookup->second;
}

} // namespace diorama::c::pp
