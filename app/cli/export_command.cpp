#include "app/cli/commands.h"

#include "app/cli/watch.h"
#include "core/base/words.h"
#include "core/document/outputs.h"
#include "core/retarget/retarget.h"

namespace diorama::cli {
namespace {

/// The stamp; with none, the dependency file serves as one.
const std::string& targetOf(const Arguments& arguments) {
    return arguments.stampFile.empty() ? arguments.dependencyFile : arguments.stampFile;
}

/// Titles come from the behaviours, whose sources `export` alone does not open.
Survey surveyWithRelated(const Context& context, const Workspace& named) {
    Diagnostics unheard;
    const auto opened =
        openProject(context.request(), context.engines, Reach::Related, named.documents(), unheard);
    if (!opened || opened->project == named.project())
        return retarget::surveyOf(named);
    const auto related = Workspace::open(context.request(), context.engines, Reach::Related, unheard);
    return related ? retarget::surveyOf(*related) : Survey();
}

/// One export, with all that it read.
class Export {
public:
    explicit Export(Context& context)
        : context_(context), arguments_(context.arguments), diagnostics_(context.diagnostics) {}

    int run() {
        const auto workspace = context_.open(Reach::Named);
        if (!workspace)
            return context_.finish();
        const auto* target = findEngine(context_.engines, arguments_.targetEngine);
        if (target && target != &workspace->engine())
            exportFor(*target, *workspace);
        else if (!(arguments_.typeMapFile + arguments_.targetLevel + arguments_.view).empty())
            return context_.usageError(
                fmt::format("--types, --into and --view are for another engine, and this level is for {}",
                            workspace->engine().describe().title));
        else if (const auto outputs = exportedOutputs(*workspace, diagnostics_))
            write(*outputs);
        return context_.finish();
    }

    Dependencies dependencies() const {
        auto named = arguments_.files;
        if (!arguments_.targetLevel.empty())
            named.push_back(arguments_.targetLevel);
        return dependenciesOf(log_, named, written_);
    }

private:
    void exportFor(const Engine& engine, const Workspace& workspace) {
        if (diagnostics_.hasErrors())
            return;
        const auto& description = workspace.engine().describe();
        const auto source =
            retarget::sourceOf(description, workspace.level(), surveyWithRelated(context_, workspace));
        const auto usualMap = retarget::typeMapIn(folder_, description, engine.describe());
        const auto mapFile = arguments_.typeMapFile.empty() ? usualMap : FileId(arguments_.typeMapFile);
        const LoggedReader files;
        const bool isNewMap = arguments_.typeMapFile.empty() && !files.read(usualMap);
        auto map = isNewMap ? retarget::TypeMap() : retarget::readTypeMap(mapFile, files, diagnostics_);
        const auto target =
            map ? retarget::Target::open(engine, arguments_.targetLevel, diagnostics_) : nullptr;
        if (!target)
            return;
        if (!arguments_.view.empty())
            map->view = retarget::viewNamed(arguments_.view);
        map = retarget::completed(std::move(*map), source, *target, diagnostics_);
        auto result =
            map ? retarget::retargetLevel(source, *map, *target, folder_, diagnostics_) : std::nullopt;
        if (!target->temporaryFolder().empty())
            log_.forgetBelow(target->temporaryFolder());
        if (!result)
            return;
        if (isNewMap)
            result->outputs.push_back({std::string(usualMap.name()), retarget::typeMapText(*map)});
        if (!write(result->outputs))
            return;
        retarget::removeStale(*result);
        context_.print(retarget::reportText(result->report, retarget::Detail::Brief));
        context_.printAside(
            fmt::format("The new level is {}. To change what becomes what, edit {} and export again.\n",
                        result->manifest.displayPath(), mapFile.displayPath()));
    }

    bool write(const std::vector<Output>& outputs) {
        auto writes = neededWrites(outputs, folder_, diagnostics_);
        if (!writes)
            return false;
        const auto unchanged = outputs.size() - writes->size();
        std::string names;
        for (const auto& output : outputs) {
            written_.insert(placeOf(output, folder_));
            names += output.name + '\n';
        }
        const FileId dependencyFile(arguments_.dependencyFile);
        const FileId stamp(targetOf(arguments_));
        const auto read = log_.files();
        for (const auto file : {dependencyFile, stamp})
            if (written_.contains(file) || (read.contains(file) && read.at(file).exists))
                diagnostics_.error({}, "'{}' is a file of the level or of its export; choose another name",
                                   file.displayPath());
        written_.insert({dependencyFile, stamp});
        written_.erase(FileId());
        const auto rules = dependencyFileText(targetOf(arguments_), dependencies(), written_);
        if (dependencyFile)
            writes->push_back({dependencyFile, rules});
        // It comes last, so that no output is newer.
        if (stamp != dependencyFile)
            writes->push_back({stamp, names});
        if (diagnostics_.hasErrors() || (!writes->empty() && !writeFiles(*writes, diagnostics_))) {
            written_.clear();
            return false;
        }
        const auto summary = summaryOf(outputs);
        context_.remark(fmt::format("Exported {}, {} bytes{}", counted(std::ssize(outputs), "file"),
                                    summary.bytes,
                                    unchanged == 0 ? "" : fmt::format("; {} unchanged", unchanged)));
        return true;
    }

    Context& context_;
    const Arguments& arguments_;
    Diagnostics& diagnostics_;
    const FileId folder_{arguments_.output};
    ReadLog log_;
    std::set<FileId> written_;
};

} // namespace

int exportCommand(Context& context) {
    const auto& arguments = context.arguments;
    if (!arguments.dependencyFile.empty() && !canBeTarget(targetOf(arguments)))
        return context.usageError(
            fmt::format("make cannot name '{}' as a target; choose a plainer name", targetOf(arguments)));
    if (!arguments.watch)
        return Export(context).run();
    watch([&] {
        context.forgetReports();
        Export round(context);
        const bool failed = round.run() != exitSuccess;
        context.printAside(
            fmt::format("{}Watching for changes; Ctrl+C stops.\n", failed ? "Nothing was exported. " : ""));
        return round.dependencies();
    });
    return exitSuccess;
}

} // namespace diorama::cli
