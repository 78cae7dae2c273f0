#pragma once

#include "core/document/documents.h"

namespace diorama {

/// A file's bytes as a save would write them: an archive has its edited members put back. Each file on the
/// way is noted in `packed`. Null, with an error, if they cannot be.
Bytes packedBytes(const Documents& documents, FileId file, std::map<FileId, Bytes>& packed,
                  Diagnostics& diagnostics);

} // namespace diorama
