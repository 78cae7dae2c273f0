// The steps of an export, for a caller that writes other files in the same all-or-nothing write.
#pragma once

#include "core/base/write_files.h"
#include "core/document/workspace.h"

namespace diorama {

/// From the files as the workspace has them, saved or not. Nothing after an error, also one of reading.
std::optional<std::vector<Output>> exportedOutputs(const Workspace& workspace, Diagnostics& diagnostics);

FileId placeOf(const Output& output, FileId folder);

/// Without those that are on the disk already, so that these keep their times. Nothing, with an error, if a
/// name leads out of the folder. The result refers to `outputs`.
std::optional<std::vector<FileWrite>> neededWrites(std::span<const Output> outputs, FileId folder,
                                                   Diagnostics& diagnostics);

ExportSummary summaryOf(std::span<const Output> outputs);

/// As they are on the disk, where a `DiskReader` would decode UTF-16. Empty for anything but a regular file.
std::optional<std::string> storedBytes(FileId file);

} // namespace diorama
