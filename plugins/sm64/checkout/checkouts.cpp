#include "plugins/sm64/checkout/checkouts.h"

#include "core/base/folders.h"
#include "plugins/sm64/checkout/coverage.h"
#include "plugins/sm64/checkout/index.h"
#include "plugins/sm64/source/facts.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

class Decompilations : public Checkouts {
public:
    bool isRoot(FileId folder, const FileReader& files) const override {
        return isCheckout(folder.path(), files);
    }

    std::vector<CheckoutLevel> levels(FileId root, const FileReader& files) const override {
        const auto facts = factsOf({.root = root.path()}, files);
        std::vector<CheckoutLevel> found;
        for (const auto folder : entriesOf(root.path() + "/levels")) {
            if (!isFolder(folder) || !files.read(files.find(folder.path(), "script.c")))
                continue;
            const auto row = std::ranges::find(facts->levels, folder.name(), &LevelRow::folder);
            found.push_back({std::string(folder.name()),
                             row == facts->levels.end() ? "not in the game's level table" : row->constant,
                             folder});
        }
        return found;
    }

    void index(FileId root, const FileReader&, const Progress& progress) const override {
        indexOfCheckout(root.path(), progress);
    }

    std::vector<Coverage> coverage(const Project& project, std::span<const std::string> names,
                                   const FileReader& files, const Progress& progress,
                                   Diagnostics& diagnostics) const override {
        index(FileId(project.root), files, progress);
        return measureCoverage(project, levels(FileId(project.root), files), names, files, progress,
                               diagnostics);
    }
};

} // namespace

const Checkouts& decompilations() {
    static const Decompilations instance;
    return instance;
}

} // namespace diorama::sm64
