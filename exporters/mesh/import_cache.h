// Starting the importer takes longer than all else that a small level needs.
#pragma once

#include "core/base/system/isolation.h"

namespace diorama {

using Imported = tl::expected<std::string, std::string>;

/// What `import` gave last time for this key, if each file that it asked for has the same bytes. Those are
/// asked for either way. An error is never kept, since it may come of a busy machine.
Imported cachedImport(const std::string& key, const FileSource& files,
                      const std::function<Imported(const FileSource&)>& import);

} // namespace diorama
