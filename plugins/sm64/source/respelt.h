#pragma once

#include "core/base/span.h"

namespace diorama::sm64 {

/// The game's files as the preview compiles them. Every offset stays as it is.
///
/// - `behavior_data.c` loses its own definitions of the behaviour commands, so that ours are used.
/// - In `math_util.h`, HackerSM64's single MIPS instructions become the C that does the same.
class RespeltSources : public FileReader {
public:
    explicit RespeltSources(const FileReader& files) : files_(files) {}

    Bytes read(FileId file) const override;
    FileId find(std::string_view folder, std::string_view written) const override {
        return files_.find(folder, written);
    }

private:
    const FileReader& files_;
};

} // namespace diorama::sm64
