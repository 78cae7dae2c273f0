// What every engine's `recognises` and `locate` need.
#pragma once

#include "core/base/span.h"

#include <functional>

namespace diorama {

/// Whether the file has this extension, and any of the words in its text.
bool mentions(FileId file, std::string_view extension, std::initializer_list<std::string_view> words,
              const FileReader& files);

/// The nearest folder that holds `path` at any depth, and fits. No file if none does.
FileId folderAbove(FileId path, const std::function<bool(FileId folder)>& fits);

} // namespace diorama
