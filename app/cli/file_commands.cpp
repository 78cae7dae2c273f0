// The commands that write new files.
#include "app/cli/commands.h"

#include "core/base/text_file.h"
#include "core/base/write_files.h"
#include "core/document/manifest.h"
#include "core/document/starter.h"

namespace diorama::cli {
namespace {

using Assembler = decltype(&Engine::assemble);

/// To standard output if no file was named.
int deliver(Context& context, const std::optional<std::string>& bytes) {
    if (!bytes || context.diagnostics.hasErrors())
        return context.finish();
    if (context.arguments.output.empty())
        context.print(*bytes);
    else
        writeFile(FileId(context.arguments.output), *bytes, context.diagnostics);
    return context.finish();
}

int runAssembler(Context& context, Assembler assembler) {
    const auto& arguments = context.arguments;
    auto& diagnostics = context.diagnostics;
    const Documents files;
    const AssembleOptions options{FileId(arguments.symbolsFile),
                                  static_cast<std::uint32_t>(arguments.base.value_or(0))};
    const auto opened = openProject(context.request(), context.engines, Reach::Named, files, diagnostics);
    if (!opened || (options.symbols && !readTextFile(options.symbols, files, diagnostics)))
        return context.finish();
    const auto bytes = (opened->engine->*assembler)(opened->project, options, files, diagnostics);
    if (!bytes && !diagnostics.hasErrors())
        return context.usageError(
            fmt::format("{} has nothing to {}", opened->engine->describe().title, arguments.command));
    return deliver(context, bytes);
}

} // namespace

int newCommand(Context& context) {
    const auto& description = findEngine(context.engines, context.arguments.engine)->describe();
    if (const auto manifest = writeStarter(description, context.arguments.output, context.diagnostics))
        context.remark(fmt::format("Wrote {}", manifest->displayPath()));
    return context.finish();
}

int importCommand(Context& context) {
    const FileId manifest(context.arguments.output);
    if (manifest.extension() != manifestExtension)
        return context.usageError(fmt::format("the name after -o must end in {}", manifestExtension));
    const auto workspace = context.open(Reach::Related);
    return workspace ? deliver(context, manifestText(workspace->project(), manifest)) : context.finish();
}

int assembleCommand(Context& context) {
    return runAssembler(context, &Engine::assemble);
}

int disassembleCommand(Context& context) {
    return runAssembler(context, &Engine::disassemble);
}

int convertCommand(Context& context) {
    const FileId from(context.arguments.files.front());
    const FileId to(context.arguments.output);
    const Documents files;
    if (!files.read(from)) {
        reportUnreadable(from, {}, context.diagnostics);
        return context.finish();
    }
    const auto* named = findEngine(context.engines, context.arguments.engine);
    const ConvertOptions options{context.arguments.littleEndian};
    for (const auto* engine : named ? Engines(&named, 1) : context.engines) {
        const auto members =
            to.extension().empty() ? engine->unpack(from, files, context.diagnostics) : std::nullopt;
        if (members && !context.diagnostics.hasErrors())
            writeOutputs(*members, to, context.diagnostics);
        if (members || context.diagnostics.hasErrors())
            return context.finish();
        if (const auto bytes = engine->convert(from, to, options, files, context.diagnostics);
            bytes || context.diagnostics.hasErrors())
            return deliver(context, bytes);
    }
    return context.usageError(fmt::format("no engine converts '{}' to '{}'; the extensions choose the forms",
                                          from.name(), to.name()));
}

} // namespace diorama::cli
