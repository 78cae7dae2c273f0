#include "app/cli/commands.h"

#include "core/base/readers.h"
#include "core/c/library/run_program.h"

namespace diorama::cli {

int execCommand(Context& context) {
    const auto& arguments = context.arguments;
    c::RunOptions options{
        .preprocess = {.includePaths = arguments.includePaths, .defines = arguments.defines},
        .output = [&](std::string_view text) { context.print(text); },
        .errors = [&](std::string_view text) { context.printAside(text); }};
    if (arguments.maxSteps)
        options.maxSteps = static_cast<std::uint64_t>(*arguments.maxSteps);
    const std::vector<FileId> sources(arguments.files.begin(), arguments.files.end());
    const auto status = c::runProgram(sources, DiskReader(), options, context.diagnostics);
    context.report();
    return status.value_or(exitBadInput);
}

} // namespace diorama::cli
