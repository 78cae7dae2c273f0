// Assimp and stb_image trust their input: some files overflow their stack or their heap, and some keep them
// busy for hours. So they work in a copy of this process, which may die without harm. Windows has
// only a thread for them, which guards against less.
#pragma once

#include "core/base/span.h"

#include <tl/expected.hpp>

#include <functional>

namespace diorama {

/// The file that a path means; null if there is none.
using FileSource = std::function<Bytes(std::string_view path)>;

inline constexpr std::string_view crashedInIsolation =
    "crashes the importer; it is damaged, or nested without end";

/// Runs `work` in the copy, whose time grows with `inputBytes` and with each file that it asks for. The copy
/// has only this thread, so `work` must take no lock, not even a `FileId`'s; `files` runs here, and may. The
/// error is a reason that can follow "reading it".
tl::expected<std::string, std::string> runIsolated(std::size_t inputBytes, const FileSource& files,
                                                   const std::function<std::string(const FileSource&)>& work);

} // namespace diorama
