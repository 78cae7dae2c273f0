#include "core/base/span.h"

#include "core/base/text.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <mutex>
#include <unordered_map>

namespace diorama {
namespace {

namespace fs = std::filesystem;

struct PathTable {
    std::mutex mutex;
    std::deque<std::string> paths{""};
    std::unordered_map<std::string_view, std::uint32_t> indices;
};

PathTable& pathTable() {
    static PathTable table;
    return table;
}

std::string normalPath(std::string_view written) {
    std::error_code ignored;
    const auto path = written.starts_with(":/") ? fs::path(written) : fs::absolute(written, ignored);
    auto normal = path.lexically_normal().generic_string();
    if (normal.size() > 1 && normal.ends_with('/'))
        normal.pop_back();
    return normal;
}

fs::path entryIgnoringCase(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error))
        return folder / name;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (equalsIgnoringCase(entry->path().filename().string(), name.string()))
            return entry->path();
    return folder / name;
}

} // namespace

FileId::FileId(std::string_view path) {
    if (path.empty())
        return;
    auto normal = normalPath(path);
    auto& table = pathTable();
    const std::scoped_lock lock(table.mutex);
    if (const auto known = table.indices.find(normal); known != table.indices.end()) {
        index_ = known->second;
        return;
    }
    index_ = static_cast<std::uint32_t>(table.paths.size());
    table.indices.emplace(table.paths.emplace_back(std::move(normal)), index_);
}

const std::string& FileId::path() const {
    auto& table = pathTable();
    const std::scoped_lock lock(table.mutex);
    return table.paths[index_];
}

std::string_view FileId::name() const {
    const std::string_view whole = path();
    return whole.substr(whole.rfind('/') + 1);
}

std::string_view FileId::folder() const {
    const std::string_view whole = path();
    return whole.substr(0, std::max<std::size_t>(whole.rfind('/'), 1));
}

std::string FileId::extension() const {
    const auto dot = name().rfind('.');
    return dot == std::string_view::npos ? "" : toLower(name().substr(dot));
}

std::string FileId::displayPath() const {
    std::error_code ignored;
    const auto relative = fs::path(path()).lexically_relative(fs::current_path(ignored)).generic_string();
    return isBuiltIn() || relative.empty() || relative.size() > path().size() ? path() : relative;
}

FileId FileReader::find(std::string_view folder, std::string_view written) const {
    std::string relative(written);
    std::ranges::replace(relative, '\\', '/');
    const FileId literal((fs::path(folder) / relative).generic_string());
    if (literal.isBuiltIn() || read(literal))
        return literal;
    fs::path found;
    for (const auto& part : fs::path(literal.path()))
        found = found.empty() ? part : entryIgnoringCase(found, part);
    const FileId respelt(found.generic_string());
    return respelt != literal && read(respelt) ? respelt : literal;
}

} // namespace diorama
