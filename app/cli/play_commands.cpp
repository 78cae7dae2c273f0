#include "app/cli/commands.h"

#include "core/base/text_file.h"
#include "core/base/write_files.h"
#include "core/play/replay_check.h"
#include "core/play/trace.h"

namespace diorama::cli {
namespace {

std::optional<int> narrowed(std::optional<std::int64_t> number) {
    return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

/// The run that the command line asks for.
Replay planOf(Context& context, const Workspace& workspace) {
    const auto& arguments = context.arguments;
    const auto& description = workspace.engine().describe();
    Replay plan{context.request(), static_cast<std::uint32_t>(arguments.seed.value_or(0)),
                narrowed(arguments.act), narrowed(arguments.area),
                static_cast<std::uint32_t>(*arguments.frames)};
    plan.level.engine = description.id;
    if (const FileId file(arguments.padFile); file)
        readPadFile(file, workspace.documents(), description.buttons, plan.input, context.diagnostics);
    if (const FileId file(arguments.playerFile); file)
        readPlayerFile(file, workspace.documents(), plan.input, context.diagnostics);
    return plan;
}

std::shared_ptr<const Runtime> loadFor(const Replay& plan, const Workspace& workspace,
                                       Diagnostics& diagnostics) {
    const auto options = loadOptionsOf(plan, workspace.engine().describe());
    auto runtime = workspace.engine().load(*workspace.level(), workspace.documents(), options, diagnostics);
    return diagnostics.hasErrors() ? nullptr : runtime;
}

std::vector<std::string> tracedFields(const Arguments& arguments, const Description& description) {
    const auto* usual = description.dimensions == 2 ? "type,x,y" : "type,x,y,z";
    return splitList(arguments.fields.empty() ? usual : arguments.fields, ',');
}

/// False if it did not get to the end.
bool printTrace(Context& context, Session& session, const Replay& plan, std::span<const std::string> fields) {
    const auto every = context.arguments.every.value_or(1);
    context.print(traceHeader(fields));
    for (std::uint32_t frame = 1; frame <= plan.frames; ++frame) {
        Observer observer;
        const auto stop = session.step(plan.input.at(frame), observer);
        context.diagnostics.append(observer.diagnostics);
        if (stop == Stop::Fault) {
            context.diagnostics.error({}, "the run stopped in frame {}", frame);
            return false;
        }
        context.report();
        if (frame % every == 0 && !context.print(traceRows(session, frame, fields)))
            return false;
    }
    return context.flush();
}

} // namespace

int runCommand(Context& context) {
    const FileId record(context.arguments.recordFile);
    if (record && (record.extension() != ".replay" || context.arguments.frames == 0))
        return context.usageError("--record needs a name that ends in .replay, and at least one frame");
    const auto workspace = context.open(Reach::Related);
    if (!workspace)
        return context.finish();
    auto plan = planOf(context, *workspace);
    const auto runtime = loadFor(plan, *workspace, context.diagnostics);
    if (!runtime)
        return context.finish();
    const auto& description = workspace->engine().describe();
    const auto fields = tracedFields(context.arguments, description);
    for (const auto& field : fields)
        if (!isTraceable(*runtime, field))
            return context.unknownField(field, traceableFields(*runtime));

    Session session(runtime, 0);
    if (printTrace(context, session, plan, fields) && record && context.finish() == exitSuccess) {
        plan.input = trackOf(session.recording());
        plan.expectations = expectPresentState(session, plan.frames, fields);
        writeFile(record, replayText(plan, record, description.buttons), context.diagnostics);
    }
    return context.finish();
}

} // namespace diorama::cli
