#include "app/cli/cli.h"

#include "app/cli/commands.h"
#include "core/play/input_track.h"

#include <ostream>

namespace diorama::cli {
namespace {

int dispatch(Context& context) {
    static const std::map<std::string_view, int (*)(Context&)> commands = {
        {"new", newCommand},           {"import", importCommand},     {"list", listCommand},
        {"types", typesCommand},       {"edit", editCommand},         {"check", checkCommand},
        {"run", runCommand},           {"test", testCommand},         {"export", exportCommand},
        {"tmx2snes", tmx2snesCommand}, {"assemble", assembleCommand}, {"disassemble", disassembleCommand},
        {"convert", convertCommand},   {"exec", execCommand},         {"levels", levelsCommand},
        {"coverage", coverageCommand},
    };
    for (const auto& id : {context.arguments.engine, context.arguments.targetEngine})
        if (!id.empty() && !findEngine(context.engines, id))
            return context.usageError(unknownEngineMessage(context.engines, id));
    try {
        return commands.at(context.arguments.command)(context);
    } catch (const std::bad_alloc&) {
        context.diagnostics.error({}, "out of memory");
    } catch (const std::exception& error) {
        context.diagnostics.error({}, "a mistake in Diorama itself: {}", error.what());
    }
    return context.finish();
}

int parseAndDispatch(const std::vector<std::string>& words, Engines engines, std::ostream& out,
                     std::ostream& err) {
    const auto parsed = parseArguments(words, mostFrames, out, err);
    if (const auto* status = std::get_if<int>(&parsed))
        return *status;
    Context context(std::get<Arguments>(parsed), engines, out, err);
    return dispatch(context);
}

} // namespace

int run(const std::vector<std::string>& arguments, Engines engines, std::ostream& out, std::ostream& err) {
    const int status = parseAndDispatch(arguments, engines, out, err);
    if (out.flush())
        return status;
    err << "diorama: error: cannot write to standard output\n";
    return status == exitSuccess ? exitBadInput : status;
}

} // namespace diorama::cli
