#include "plugins/papermario/checkout/checkouts.h"

#include "core/base/first_error.h"
#include "core/base/folders.h"
#include "core/base/layered_readers.h"
#include "core/document/locating.h"
#include "plugins/papermario/checkout/folders.h"
#include "plugins/papermario/checkout/trials.h"
#include "plugins/papermario/files/locate.h"
#include "plugins/papermario/files/read.h"
#include "plugins/papermario/runtime/load.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

constexpr int framesToRun = 300;

/// By its text, so that a map which cannot be read still counts.
bool hasNpcs(FileId folder, const FileReader& files) {
    return std::ranges::any_of(entriesOf(folder.path()),
                               [&](FileId file) { return mentions(file, ".c", {"MakeNpcs"}, files); });
}

std::string reasonFrom(const Diagnostic& problem, const FileReader& files) {
    // The message of what does not compile has its place already.
    const auto place =
        problem.span.file && !problem.span.file.isBuiltIn() ? describe(problem.span, files) : "";
    return place.empty() || problem.message.find(place) != std::string::npos
               ? problem.message
               : fmt::format("{}: {}", place, problem.message);
}

std::string whyNotRunning(Project project, const SharedIndex& index, const FileReader& files,
                          const std::stop_token& stop) {
    Diagnostics diagnostics;
    project = locateProject(std::move(project), Reach::Named, files, diagnostics);
    const auto level =
        diagnostics.hasErrors() ? std::nullopt : readLevel(project, files, nullptr, diagnostics);
    const auto runtime =
        level ? loadRuntime(*level, files, {.standInPlayer = true, .stop = stop}, diagnostics, index)
              : nullptr;
    if (const auto* error = firstError(diagnostics))
        return reasonFrom(*error, files);
    if (!runtime)
        return "it was stopped";
    const auto problem = tryPlaying(dynamic_cast<const Game&>(*runtime), framesToRun, stop);
    return problem ? reasonFrom(*problem, files) : "";
}

class Decompilations : public Checkouts {
public:
    bool isRoot(FileId folder, const FileReader& files) const override {
        return isCheckout(folder.path(), files);
    }

    std::vector<CheckoutLevel> levels(FileId root, const FileReader& files) const override {
        return mapsOf(root.path(), files);
    }

    void index(FileId root, const FileReader&, const Progress& progress) const override {
        indexOf(root, progress);
    }

    std::vector<Coverage> coverage(const Project& project, std::span<const std::string> names,
                                   const FileReader& files, const Progress& progress,
                                   Diagnostics&) const override {
        // Every map reads the same few hundred headers and sources.
        const RememberingReader reader(files);
        auto maps = mapsOf(project.root, reader);
        std::erase_if(maps, [&](const CheckoutLevel& map) {
            return (!names.empty() && std::ranges::count(names, map.name) == 0) || !hasNpcs(map.path, reader);
        });
        const auto definitions = indexOf(FileId(project.root), progress);
        std::vector<Coverage> rows;
        for (const auto& map : maps) {
            if (!definitions || !progress.report("Playing " + map.name, rows.size(), maps.size()))
                break;
            auto own = project;
            own.files = {map.path};
            rows.push_back({map.name, whyNotRunning(std::move(own), definitions, reader, progress.stop)});
        }
        return rows;
    }
};

} // namespace

const Checkouts& decompilations() {
    static const Decompilations instance;
    return instance;
}

} // namespace diorama::papermario
