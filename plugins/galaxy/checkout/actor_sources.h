#pragma once

#include "core/c/checkout/definition_index.h"
#include "core/c/checkout/gaps.h"
#include "core/c/compiler.h"
#include "plugins/galaxy/checkout/catalogue.h"

namespace diorama::galaxy {

/// A checkout's actors, for one program: how to compile them, and why one stops.
class ActorSources {
public:
    /// Null if it was stopped.
    static std::shared_ptr<ActorSources> open(FileId root, const FileReader& files, const Progress& progress);
    ActorSources(FileId root, Catalogue catalogue, std::shared_ptr<const c::DefinitionIndex> index);

    FileId root() const { return root_; }
    const Catalogue& catalogue() const { return catalogue_; }
    bool isInItsHeaders(FileId file) const { return file.path().starts_with(root_.path() + "/include/"); }

    /// The user's own sources, with the `wanted` creators and all that those reach.
    std::shared_ptr<const c::Program> compile(const std::vector<FileId>& own,
                                              std::span<const Creator* const> wanted,
                                              c::CompileOptions options, const FileReader& files,
                                              Diagnostics& diagnostics) const;
    /// Keeps a source out of the next program, because constructing its static objects fails. False if it is
    /// none of the checkout's.
    bool bar(FileId source, std::string reason);

    /// It takes the object's name, and gives the `NameObj`. Empty unless it was wanted.
    static std::optional<c::FunctionId> functionOf(const Creator& creator, const c::Program& program);
    /// Of its constructor or function, or else of its row in the table.
    Span spanOf(const Creator& creator) const;
    /// One line on what is missing.
    std::string explain(const c::Gap& gap) const;
    /// The first function of its own class that the program reaches and lacks, or null.
    const c::Gap* unfinishedPartOf(const Creator& creator, const c::Program& program) const;

private:
    std::string_view leftOutPart(FileId source) const;
    std::vector<FileId> sourcesFor(std::string_view name) const;

    FileId root_;
    Catalogue catalogue_;
    std::shared_ptr<const c::DefinitionIndex> index_;
    std::map<FileId, std::string> barred_;
};

} // namespace diorama::galaxy
