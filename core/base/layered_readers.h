// Readers that stand in front of another, which must outlive them.
#pragma once

#include "core/base/span.h"

#include <map>

namespace diorama {

/// Passes everything on: the base of a reader that changes a little.
class ForwardingReader : public FileReader {
public:
    explicit ForwardingReader(const FileReader& files) : files_(files) {}

    Bytes read(FileId file) const override { return files_.read(file); }
    FileId find(std::string_view folder, std::string_view written) const override {
        return files_.find(folder, written);
    }

protected:
    const FileReader& below() const { return files_; }

private:
    const FileReader& files_;
};

/// Has files that were made in memory, beside the other's or in their place.
class MadeFiles : public ForwardingReader {
public:
    MadeFiles(const FileReader& files, std::map<FileId, Bytes> made)
        : ForwardingReader(files), made_(std::move(made)) {}
    MadeFiles(const FileReader& files, FileId file, std::string text)
        : MadeFiles(files, {{file, std::make_shared<const std::string>(std::move(text))}}) {}

    Bytes read(FileId file) const override {
        const auto found = made_.find(file);
        return found != made_.end() ? found->second : below().read(file);
    }

private:
    std::map<FileId, Bytes> made_;
};

/// Notes each file that is asked for, with null for one that is not there.
class RecordingReader : public ForwardingReader {
public:
    RecordingReader(const FileReader& files, std::map<FileId, Bytes>& record)
        : ForwardingReader(files), record_(record) {}

    Bytes read(FileId file) const override { return record_[file] = below().read(file); }

private:
    std::map<FileId, Bytes>& record_;
};

/// Asks the other for each file only once, even to find it. For one thread.
class RememberingReader : public FileReader {
public:
    explicit RememberingReader(const FileReader& files) : files_(files) {}

    Bytes read(FileId file) const override {
        const auto known = read_.find(file);
        return known != read_.end() ? known->second : read_[file] = files_.read(file);
    }

private:
    const FileReader& files_;
    mutable std::map<FileId, Bytes> read_;
};

} // namespace diorama
