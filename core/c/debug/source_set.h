#pragma once

#include "core/c/preprocess/preprocessor.h"

#include <map>
#include <mutex>

namespace diorama::c {

/// All that a compilation read, and how, so that it can be preprocessed again when someone asks. Keeping the
/// tokens instead would cost every edit megabytes.
class SourceSet : public FileReader {
public:
    struct Unit {
        FileId source;
        PreprocessOptions options;
        std::vector<FileId> files;
        bool isLibrary = false;
    };

    /// Reads through to other files, once each, and keeps what it finds.
    class Recorder : public FileReader {
    public:
        Recorder(SourceSet& kept, const FileReader& files) : kept_(kept), files_(files) {}
        Bytes read(FileId file) const override;
        FileId find(std::string_view folder, std::string_view written) const override;

    private:
        SourceSet& kept_;
        const FileReader& files_;
    };

    std::vector<Unit> units;

    Bytes read(FileId file) const override;
    FileId find(std::string_view folder, std::string_view written) const override;
    /// `text` with its macros and enumerators spelt out, as at the end of the first unit that reads `file`.
    std::string expand(std::string_view text, FileId file) const;
    /// Whether each file is as it was here, or is missing as it was.
    bool isUnchangedIn(const FileReader& files) const;
    void addLookupsOf(const SourceSet& other) { found_.insert(other.found_.begin(), other.found_.end()); }

private:
    std::map<FileId, Bytes> bytes_;
    std::map<std::pair<std::string, std::string>, FileId> found_;
    mutable std::mutex mutex_;
    mutable std::map<std::pair<FileId, std::string>, std::string> expanded_;
};

} // namespace diorama::c
