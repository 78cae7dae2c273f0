#pragma once

#include "core/base/span.h"

#include <map>

namespace diorama {

/// Reads regular files, the members of archives and built-in resources, afresh each time.
class DiskReader : public FileReader {
public:
    Bytes read(FileId file) const override;
};

/// Files held in memory, in front of the disk.
class MemoryReader : public DiskReader {
public:
    FileId put(std::string_view path, std::string bytes);
    Bytes read(FileId file) const override;

private:
    std::map<FileId, Bytes> files_;
};

} // namespace diorama
