#include "core/base/read_log.h"

#include <mutex>

namespace diorama {
namespace {

std::mutex logMutex;
ReadLog* currentLog = nullptr;

} // namespace

FileState stateOf(FileId file) {
    const std::filesystem::path path(file.path());
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    return error ? FileState() : FileState{true, std::filesystem::last_write_time(path, error), size};
}

ReadLog::ReadLog() {
    const std::scoped_lock lock(logMutex);
    currentLog = this;
}

ReadLog::~ReadLog() {
    const std::scoped_lock lock(logMutex);
    currentLog = nullptr;
}

std::map<FileId, FileState> ReadLog::files() const {
    const std::scoped_lock lock(logMutex);
    return files_;
}

void ReadLog::forgetBelow(std::string_view folder) {
    const auto prefix = std::string(folder) + '/';
    const std::scoped_lock lock(logMutex);
    std::erase_if(files_, [&](const auto& entry) { return entry.first.path().starts_with(prefix); });
}

void noteRead(FileId file) {
    const std::scoped_lock lock(logMutex);
    if (!currentLog)
        return;
    file = file.outermost();
    if (file && !file.isBuiltIn() && !currentLog->files_.contains(file))
        currentLog->files_.emplace(file, stateOf(file));
}

Bytes LoggedReader::read(FileId file) const {
    noteRead(file);
    return DiskReader::read(file);
}

} // namespace diorama
