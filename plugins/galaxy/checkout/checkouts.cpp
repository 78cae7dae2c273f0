#include "plugins/galaxy/checkout/checkouts.h"

#include "core/base/folders.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "plugins/galaxy/checkout/actor_sources.h"
#include "plugins/galaxy/checkout/root.h"
#include "plugins/galaxy/checkout/trial.h"
#include "plugins/galaxy/files/table_kinds.h"

#include <algorithm>
#include <array>

namespace diorama::galaxy {
namespace {

/// As in orig/VERSION/DATA/files/StageData/GALAXY.
constexpr int deepestStage = 6;
constexpr std::array<std::string_view, 5> foldersOfCode{"src", "include", "libs", "build", "export"};

void findStages(FileId root, FileId folder, int depth, std::vector<CheckoutLevel>& found) {
    const auto entries = entriesOf(folder.path());
    const auto before = found.size();
    for (const auto entry : entries)
        if (entry.extension() == ".diorama")
            found.push_back({relativePath(entry.path(), root.path()), "a level of your own", entry});
    if (found.size() == before && folder != root)
        for (const auto entry : entries)
            if (const bool isGalaxy = toLower(entry.name()).ends_with("scenario.arc");
                found.size() == before && (isGalaxy || roleOf(entry.path())))
                found.push_back({relativePath(folder.path(), root.path()),
                                 isGalaxy ? "a galaxy from the disc" : "a zone's tables", folder});
    if (depth < deepestStage && (found.size() == before || folder == root))
        for (const auto entry : entries)
            if (!entry.name().starts_with('.') && std::ranges::count(foldersOfCode, entry.name()) == 0 &&
                isFolder(entry))
                findStages(root, entry, depth + 1, found);
}

class Decompilations : public Checkouts {
public:
    bool isRoot(FileId folder, const FileReader& files) const override { return isCheckout(folder, files); }

    std::vector<CheckoutLevel> levels(FileId root, const FileReader&) const override {
        std::vector<CheckoutLevel> found;
        findStages(root, root, 0, found);
        std::ranges::sort(found, {}, &CheckoutLevel::name);
        return found;
    }

    void index(FileId root, const FileReader& files, const Progress& progress) const override {
        ActorSources::open(root, files, progress);
    }

    std::vector<Coverage> coverage(const Project& project, std::span<const std::string> names,
                                   const FileReader& files, const Progress& progress,
                                   Diagnostics& diagnostics) const override {
        return tryActors(project, names, files, progress, diagnostics);
    }
};

} // namespace

const Checkouts& decompilations() {
    static const Decompilations instance;
    return instance;
}

} // namespace diorama::galaxy
