// Which of a checkout's sources play compiles, and how.
#pragma once

#include "core/c/checkout/checkout_options.h"
#include "plugins/sm64/checkout/index.h"
#include "plugins/sm64/source/scan.h"

namespace diorama::sm64 {

/// A checkout's files for one compilation. Those that hold only models read as empty.
class CheckoutSources : public FileReader {
public:
    /// `known` saves scanning what has not changed.
    CheckoutSources(const Project& project, const FileReader& files, const ScannedFiles& known);

    Bytes read(FileId file) const override;
    FileId find(std::string_view folder, std::string_view written) const override {
        return files_.find(folder, written);
    }

    /// The sources that hold its behaviour scripts.
    const ScannedFiles& scripts() const { return scripts_; }
    /// They refer to this.
    std::shared_ptr<const c::CheckoutOptions> options() const;

private:
    std::vector<FileId> sourcesDefining(std::string_view name) const;
    bool belongsToEngine(const c::DefinitionIndex::Place& place) const;

    const Project& project_;
    const FileReader& files_;
    std::shared_ptr<const c::DefinitionIndex> index_;
    ScannedFiles scripts_;
};

} // namespace diorama::sm64
