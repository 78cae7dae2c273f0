#pragma once

#include "core/base/progress.h"
#include "core/base/span.h"
#include "core/c/checkout/definitions.h"

#include <map>
#include <unordered_map>

namespace diorama::c {

/// Where a checkout's `.c`, `.cpp` and `.inc` files define what, as they are on the disk. Never changes.
class DefinitionIndex {
public:
    struct File {
        FileId id;
        /// Its size and the time that it was written.
        std::string stamp;
        SourceOutline outline;
    };
    struct Place {
        FileId file;
        const WrittenDefinition* definition = nullptr;
    };

    /// Of all that is below these folders of the root. Only files that have changed are read again: the rest
    /// is kept in this process, and in the user's cache folder. Null if it was stopped.
    static std::shared_ptr<const DefinitionIndex> of(FileId root, const std::vector<std::string>& folders,
                                                     const Progress& progress = {});
    /// The same, without looking at the disk if this process has indexed these folders before.
    static std::shared_ptr<const DefinitionIndex> lastOf(FileId root,
                                                         const std::vector<std::string>& folders);

    explicit DefinitionIndex(std::vector<File> files);

    /// By path.
    const std::vector<File>& files() const { return files_; }
    /// Null if it is not indexed.
    const File* find(FileId file) const;
    /// Static ones too, in the order of the files.
    std::vector<Place> placesOf(std::string_view name) const;
    /// The files that include this one, through however many others, and that nothing includes. The file
    /// itself if there are none.
    std::vector<FileId> hostsOf(FileId file) const;
    /// The hosts of the files that define a name and do not keep it static: for
    /// `CheckoutOptions::findSources`.
    std::vector<FileId> sourcesDefining(std::string_view name) const;

private:
    void linkIncludes();

    std::vector<File> files_;
    std::map<FileId, const File*> byId_;
    std::unordered_map<std::string_view, std::vector<Place>> places_;
    std::multimap<FileId, FileId> includers_;
};

} // namespace diorama::c
