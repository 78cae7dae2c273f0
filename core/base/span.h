#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace diorama {

class Archive;
class Diagnostics;
class FileId;

/// Reads the directory of one format of archive. Null, with an error, if it is damaged.
/// `bytes` outlast every use of the result.
using ArchiveOpener = std::shared_ptr<const Archive> (*)(FileId file, std::string_view bytes, Diagnostics&);

/// A file's name, interned: cheap to copy and compare, and the same on every thread.
class FileId {
public:
    FileId() = default;
    /// Makes `path` absolute and normal, with forward slashes. ":/..." names a built-in resource.
    explicit FileId(std::string_view path);

    const std::string& path() const;
    std::string_view name() const;
    std::string_view folder() const;
    /// Lower case, with its dot.
    std::string extension() const;
    /// Relative to the working folder where that is shorter: the form for messages.
    std::string displayPath() const;
    bool isBuiltIn() const { return path().starts_with(":/"); }

    /// A file inside this one, whose path is "ARCHIVE!/NAME". It need not exist yet.
    FileId member(std::string_view name, ArchiveOpener opener) const;
    /// The file that holds this member; no file if it is not one.
    FileId archive() const;
    /// The file on the disk that this is, or is somewhere inside.
    FileId outermost() const;
    std::string_view memberName() const;
    ArchiveOpener opener() const;

    std::uint32_t index() const { return index_; }
    explicit operator bool() const { return index_ != 0; }
    auto operator<=>(const FileId&) const = default;

private:
    std::uint32_t index_ = 0;
};

/// A run of bytes in a file.
struct Span {
    FileId file;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;

    std::uint32_t end() const { return offset + length; }
    bool contains(const Span& other) const {
        return file == other.file && offset <= other.offset && other.end() <= end();
    }
    auto operator<=>(const Span&) const = default;
};

/// A file's bytes at one moment. Never changes, so threads may share it.
using Bytes = std::shared_ptr<const std::string>;

/// Where files come from: the disk, the open documents, or a test's table.
class FileReader {
public:
    virtual ~FileReader() = default;
    /// Null if there is no such file.
    virtual Bytes read(FileId file) const = 0;
    /// `written` as a file in `folder` would mean it, forgiving backslashes and letter case.
    /// If nothing matches, the file that it names literally, for the message.
    virtual FileId find(std::string_view folder, std::string_view written) const;
};

} // namespace diorama
