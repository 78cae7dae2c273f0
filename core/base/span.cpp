#include "core/base/span.h"

#include "core/base/letter_case.h"
#include "core/base/resources.h"
#include "core/base/system/paths.h"
#include "core/base/text.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <mutex>
#include <unordered_map>

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view memberSeparator = "!/";

struct Membership {
    FileId archive;
    ArchiveOpener opener = nullptr;
};

struct PathTable {
    std::mutex mutex;
    std::deque<std::string> paths{""};
    std::unordered_map<std::string_view, std::uint32_t> indices;
    std::unordered_map<std::uint32_t, Membership> members;
    /// Where names ignore case, a file keeps its first spelling, or two documents could hold it.
    std::unordered_map<std::string, std::uint32_t> caselessIndices;

    std::uint32_t intern(std::string path) {
        if (const auto known = indices.find(path); known != indices.end())
            return known->second;
        const auto index = static_cast<std::uint32_t>(paths.size());
        if (namesIgnoreCase() && rootLength(path) != 0) {
            const auto onDisk = std::min(path.find(memberSeparator), path.size());
            const auto [first, isNew] =
                caselessIndices.emplace(toLower(path.substr(0, onDisk)) + path.substr(onDisk), index);
            if (!isNew)
                return first->second;
        }
        indices.emplace(paths.emplace_back(std::move(path)), index);
        return index;
    }
};

PathTable& pathTable() {
    static PathTable table;
    return table;
}

Membership membershipOf(std::uint32_t index) {
    auto& table = pathTable();
    const std::scoped_lock lock(table.mutex);
    const auto found = table.members.find(index);
    return found == table.members.end() ? Membership() : found->second;
}

bool isPlainlyNormal(std::string_view path) {
    const auto has = [&](std::string_view part) { return path.find(part) != std::string_view::npos; };
    return (rootLength(path) != 0 || path.starts_with(":/")) && !path.ends_with('/') && !has("//") &&
           !has("/.") && !has("\\");
}

std::string normalPath(std::string_view written) {
    // Taking a path apart costs far more than the look-up that it is for.
    if (isPlainlyNormal(written))
        return legalPath(written);
    auto normal = written.starts_with(":/") ? fs::path(legalPath(written)).lexically_normal().generic_string()
                                            : absolutePath(written);
    if (normal.size() > rootLength(normal) && normal.ends_with('/'))
        normal.pop_back();
    return normal;
}

} // namespace

FileId::FileId(std::string_view path) {
    if (path.empty())
        return;
    auto normal = normalPath(path);
    auto& table = pathTable();
    const std::scoped_lock lock(table.mutex);
    index_ = table.intern(std::move(normal));
}

FileId FileId::member(std::string_view name, ArchiveOpener opener) const {
    // Not made normal: a member called "../x" must not become a file outside its archive.
    auto whole = std::string(path()).append(memberSeparator).append(name);
    auto& table = pathTable();
    const std::scoped_lock lock(table.mutex);
    FileId inner;
    inner.index_ = table.intern(std::move(whole));
    table.members[inner.index_] = {*this, opener};
    return inner;
}

FileId FileId::archive() const {
    return membershipOf(index_).archive;
}

FileId FileId::outermost() const {
    const auto outer = archive();
    return outer ? outer.outermost() : *this;
}

std::string_view FileId::memberName() const {
    const auto outer = archive();
    return outer ? std::string_view(path()).substr(outer.path().size() + memberSeparator.size()) : "";
}

ArchiveOpener FileId::opener() const {
    return membershipOf(index_).opener;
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
    return whole.substr(0, std::max(whole.rfind('/'), rootLength(whole)));
}

std::string FileId::extension() const {
    const auto dot = name().rfind('.');
    return dot == std::string_view::npos ? "" : toLower(name().substr(dot));
}

std::string FileId::displayPath() const {
    if (const auto outer = archive())
        return outer.displayPath().append(memberSeparator).append(memberName());
    std::error_code ignored;
    const auto relative = fs::path(path()).lexically_relative(fs::current_path(ignored)).generic_string();
    return isBuiltIn() || relative.empty() || relative.size() > path().size() ? path() : relative;
}

FileId FileReader::find(std::string_view folder, std::string_view written) const {
    auto relative = legalPath(written);
    std::ranges::replace(relative, '\\', '/');
    const bool isPlain =
        isPlainlyNormal(folder) && relative.find(':') == std::string::npos && !relative.starts_with('/');
    const FileId literal(isPlain ? std::string(folder) + '/' + relative
                                 : (fs::path(folder) / relative).generic_string());
    if (read(literal))
        return literal;
    if (literal.isBuiltIn()) {
        const auto name = std::string_view(literal.path()).substr(2);
        const auto same = std::ranges::find_if(
            resources(), [&](const Resource& resource) { return equalsIgnoringCase(resource.name, name); });
        return same == resources().end() ? literal : FileId(std::string(":/").append(same->name));
    }
    const FileId respelt(respeltAsOnDisk(literal.path()));
    return respelt != literal && read(respelt) ? respelt : literal;
}

} // namespace diorama
