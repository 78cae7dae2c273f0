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

private:
    std::shared_ptr<const ParsedUnit> parse(FileId source, const PreprocessOptions& preprocessing) const;

    const CompileOptions& options_;
    const FileReader& files_;
    SourceSet& sources_;
    std::map<FileId, std::shared_ptr<const ParsedUnit>> units_;
};

} // namespace diorama::c
