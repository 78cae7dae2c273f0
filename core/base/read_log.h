// Which files a piece of work read, for a build tool that must repeat it when one of them changes.
#pragma once

#include "core/base/readers.h"

#include <filesystem>

namespace diorama {

/// Enough to tell that a file was written, replaced, made or deleted.
struct FileState {
    bool exists = false;
    std::filesystem::file_time_type time;
    std::uintmax_t size = 0;

    bool operator==(const FileState&) const = default;
};

/// Anything but a regular file counts as missing.
FileState stateOf(FileId file);

/// While one lives, it hears every `noteRead` of any thread. There is at most one at a time.
class ReadLog {
public:
    ReadLog();
    ReadLog(const ReadLog&) = delete;
    ReadLog& operator=(const ReadLog&) = delete;
    ~ReadLog();

    /// Each as it was before it was first read, with those that were looked for in vain. An archive stands
    /// for its members, and built-in files are left out.
    std::map<FileId, FileState> files() const;
    void forgetBelow(std::string_view folder);

private:
    friend void noteRead(FileId file);
    std::map<FileId, FileState> files_;
};

/// Call it before reading.
void noteRead(FileId file);

/// For a level's own files, as opposed to caches and temporary ones.
class LoggedReader : public DiskReader {
public:
    Bytes read(FileId file) const override;
};

} // namespace diorama
