#include "app/cli/commands.h"
#include "core/base/csv.h"
#include "core/base/readers.h"
#include "core/document/open_checkout.h"

#include <algorithm>

namespace diorama::cli {
namespace {

std::optional<OpenedCheckout> openRoot(Context& context) {
    return openCheckout(FileId(context.arguments.root), context.arguments.engine, context.engines,
                        DiskReader(), context.diagnostics);
}

} // namespace

int levelsCommand(Context& context) {
    const auto checkout = openRoot(context);
    if (!checkout)
        return context.finish();
    context.print("name,path,description\n");
    for (const auto& level : checkout->engine->checkouts()->levels(checkout->root, DiskReader()))
        context.print(csvLine(std::array{level.name, level.path.displayPath(), level.description}));
    return context.finish();
}

int coverageCommand(Context& context) {
    const auto checkout = openRoot(context);
    if (!checkout)
        return context.finish();
    Project project{.engine = checkout->engine->describe().id,
                    .defines = context.arguments.defines,
                    .root = checkout->root.path()};
    for (const auto& folder : context.arguments.includePaths)
        project.includePaths.push_back(FileId(folder).path());
    const auto& names = context.arguments.files;
    const auto rows = checkout->engine->checkouts()->coverage(project, names, Documents(), context.progress(),
                                                              context.diagnostics);
    context.endProgress();
    context.print("name,runs,reason\n");
    for (const auto& row : rows)
        context.print(
            csvLine(std::array<std::string, 3>{row.name, row.reason.empty() ? "yes" : "no", row.reason}));
    for (const auto& name : names)
        if (std::ranges::count(rows, name, &Coverage::name) == 0)
            context.diagnostics.error({checkout->root}, "the checkout has nothing called '{}' to try", name);
    const auto running = std::ranges::count(rows, std::string(), &Coverage::reason);
    context.remark(fmt::format("{} of {} run", running, rows.size()));
    return context.finish();
}

} // namespace diorama::cli
