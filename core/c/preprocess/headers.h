#pragma once

#include "core/c/preprocess/source_file.h"

#include <map>

namespace diorama::c::pp {

struct HeaderName {
    std::string name;
    bool isQuoted = false;
    Span span;
};

/// Reads `"name"` or `<name>` from the start of `tokens`.
std::optional<HeaderName> readHeaderName(std::span<const PpToken> tokens);

struct Header {
    /// Null if it was not found.
    SourceFile* file = nullptr;
    /// The search path at which an `#include_next` in it starts.
    std::size_t nextPath = 0;
};

/// Finds files, and reads each one once.
class Headers {
public:
    Headers(const FileReader& reader, std::vector<std::string> includePaths, Unit& unit);

    SourceFile* open(FileId file);
    Header find(const HeaderName& header, const Header& includer, bool isNext);
    const std::vector<FileId>& opened() const { return opened_; }

private:
    SourceFile* findIn(std::string_view folder, const std::string& name);

    const FileReader& reader_;
    Unit& unit_;
    std::vector<std::string> searchPaths_;
    std::map<FileId, SourceFile> files_;
    std::vector<FileId> opened_;
    /// By folder and name. Misses are kept too, since forgiving letter case makes them slow.
    std::map<std::pair<std::string_view, std::string>, SourceFile*> lookups_;
};

} // namespace diorama::c::pp
