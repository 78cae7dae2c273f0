#pragma once

#include "core/c/recent_units.h"

namespace diorama::c {

/// Gives `CheckoutOptions::mayBeAbsent` its effect, on sources whose last include path is `folder`.
class AbsentHeaders : public FileReader {
public:
    static constexpr std::string_view folder = ":/c/absent";

    AbsentHeaders(const FileReader& files, const CheckoutOptions* checkout)
        : files_(files), checkout_(checkout) {}
    Bytes read(FileId file) const override;
    FileId find(std::string_view from, std::string_view written) const override;

private:
    const FileReader& files_;
    const CheckoutOptions* checkout_;
};

/// `CompileOptions::preprocess`, with what every source needs and what this one does.
PreprocessOptions preprocessingFor(FileId source, const CompileOptions& options, bool isOfCheckout);

/// The checkout's sources that one compilation has asked for.
class CheckoutUnits {
public:
    /// `files` is a recorder of `sources`.
    CheckoutUnits(const CompileOptions& options, const FileReader& files, SourceSet& sources)
        : options_(options), files_(files), sources_(sources) {}

    /// From an earlier compilation in this process, if no file that it read has changed.
    const ParsedUnit& get(FileId source);
    const FileReader& files() const { return files_; }
    const std::map<FileId, std::shared_ptr<const ParsedUnit>>& all() const { return units_; }

    /// Reads whole each unit that omitted something of the program's. If there was one, it must be linked
    /// again.
    bool restoreWhatIsReached(const Program& program);
    /// For the units that were read whole just now. See "omissions.h".
    void noteWhatIsNotReached(const Program& program);

private:
    struct ReadWhole {
        CacheName name;
        std::vector<Omissible> omissible;
    };

    std::shared_ptr<ParsedUnit> parse(FileId source, const PreprocessOptions& preprocessing,
                                      std::vector<Omissible> omitted) const;
    /// Null if the cache has nothing that holds for the files as they are.
    std::shared_ptr<ParsedUnit> parseWithOmissions(FileId source, const PreprocessOptions& preprocessing);
    std::shared_ptr<ParsedUnit> parseWhole(FileId source, const PreprocessOptions& preprocessing);
    void keep(FileId source, const PreprocessOptions& preprocessing,
              const std::shared_ptr<ParsedUnit>& parsed);
    std::uint64_t digestOf(const std::vector<FileId>& files);

    const CompileOptions& options_;
    const FileReader& files_;
    SourceSet& sources_;
    std::map<FileId, std::shared_ptr<const ParsedUnit>> units_;
    std::map<FileId, ReadWhole> readWhole_;
    std::map<FileId, std::uint64_t> digests_;
};

} // namespace diorama::c
