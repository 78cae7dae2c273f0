#pragma once

#include "core/c/preprocess/preprocessor.h"
#include "core/document/project.h"
#include "plugins/papermario/source/invented.h"

namespace diorama::papermario {

/// The include paths and defines of the game's build, added to the project's.
void addCheckoutOptions(const Project& project, c::PreprocessOptions& options);
/// The prelude of every source of a checkout: its shared headers, which are preprocessed once.
FileId checkoutPrelude();

/// A checkout's files, with stand-ins for what its build would generate. It reads each file once, so it must
/// not outlast an edit.
class CheckoutReader : public FileReader {
public:
    /// `options` are without a prelude.
    CheckoutReader(const FileReader& files, std::string root, c::PreprocessOptions options,
                   NamedNumbers knownNumbers = {});

    Bytes read(FileId file) const override;
    FileId find(std::string_view folder, std::string_view written) const override;

    /// For a source that is only scanned.
    const c::PreprocessOptions& options() const { return options_; }
    /// One of those of "plugins/papermario/checkout/generated.h".
    static FileId generated(std::string_view name);
    /// A prelude that defines the names which this source takes from the ROM's assets.
    static FileId absentNamesOf(FileId source);
    /// What those that have been read define.
    const NamedNumbers& invented() const { return invented_; }

private:
    FileId findAnywhere(std::string_view folder, std::string_view written) const;
    FileId findAbsent(std::string_view written) const;
    Bytes make(FileId file) const;
    std::size_t hashOf(const std::vector<FileId>& all) const;
    std::string defineAbsentNames(FileId source) const;

    const FileReader& files_;
    std::string root_;
    c::PreprocessOptions options_;
    NamedNumbers knownNumbers_;
    mutable NamedNumbers invented_;
    mutable std::map<FileId, Bytes> texts_;
    mutable std::map<FileId, std::size_t> hashes_;
    mutable std::map<std::pair<std::string, std::string>, FileId> found_;
    /// By a header's name as written, the folders that do not have it so.
    mutable std::map<std::string, std::vector<std::string>, std::less<>> misses_;
};

} // namespace diorama::papermario
