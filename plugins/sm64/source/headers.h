// How a source finds its headers.
#pragma once

#include "core/base/layered_readers.h"
#include "core/c/preprocess/preprocessor.h"
#include "core/document/project.h"

#include <map>

namespace diorama::sm64 {

/// The project's defines and include paths. Read the files through a `SourceReader`.
c::PreprocessOptions preprocessOptions(const Project& project);

/// For a checkout's own sources, which are read with its real headers.
c::PreprocessOptions checkoutPreprocessing(const Project& project);

/// A header that a `SourceReader` has, with the other names that a checkout gives its behaviours.
FileId behaviorAliases(const std::string& root);

/// Also answers for the game's own headers with an empty one: a source's prelude has given all that they
/// would.
class SourceReader : public MadeFiles {
public:
    explicit SourceReader(const FileReader& files, std::map<FileId, Bytes> made = {})
        : MadeFiles(files, std::move(made)) {}

    Bytes read(FileId file) const override;
    FileId find(std::string_view folder, std::string_view written) const override;
};

} // namespace diorama::sm64
