#pragma once

#include "core/base/layered_readers.h"

namespace diorama::sm64 {

/// The game's files as the preview compiles them. Every offset stays as it is.
///
/// - `behavior_data.c` loses its own definitions of the behaviour commands, so that ours are used.
/// - In `math_util.h`, HackerSM64's single MIPS instructions become the C that does the same.
class RespeltSources : public ForwardingReader {
public:
    using ForwardingReader::ForwardingReader;

    Bytes read(FileId file) const override;
};

} // namespace diorama::sm64
