#include "app/cli/commands.h"

#include "core/base/folders.h"
#include "core/base/readers.h"
#include "core/base/write_files.h"
#include "core/play/replay_check.h"

#include <tinyxml2.h>

#include <algorithm>
#include <chrono>

namespace diorama::cli {
namespace {

struct Verdict {
    std::string path;
    ReplayResult result;
    double seconds = 0;
    std::string firstError;
    std::string report;
};

ReplayResult check(FileId file, Engines engines, Diagnostics& diagnostics) {
    const auto replay = readReplay(file, Documents(), engines, diagnostics);
    const auto workspace =
        replay ? Workspace::open(replay->level, engines, Reach::Related, diagnostics) : nullptr;
    return workspace ? runReplay(*replay, workspace->engine(), *workspace->level(), workspace->documents(),
                                 diagnostics)
                     : ReplayResult();
}

/// XML can hold no control character, and no byte that is not part of a UTF-8 character.
std::string fitForXml(std::string_view text) {
    std::string fit;
    for (std::size_t at = 0; at < text.size();) {
        const unsigned char lead = text[at];
        const std::size_t length = lead < 0x80                  ? 1
                                   : lead < 0xC2 || lead > 0xF4 ? 0
                                   : lead < 0xE0                ? 2
                                   : lead < 0xF0                ? 3
                                                                : 4;
        const auto letter = text.substr(at, length);
        const bool isFit =
            length != 0 && letter.size() == length && (lead >= ' ' || lead == '\n' || lead == '\t') &&
            std::ranges::all_of(letter.substr(1), [](char byte) { return (byte & 0xC0) == 0x80; });
        fit += isFit ? letter : "?";
        at += isFit ? length : 1;
    }
    return fit;
}

std::string junitText(const std::vector<Verdict>& verdicts) {
    const auto isFailure = [](const Verdict& verdict) { return !verdict.result && verdict.result.badFrame; };
    const auto isError = [](const Verdict& verdict) { return !verdict.result && !verdict.result.badFrame; };
    tinyxml2::XMLPrinter printer;
    printer.PushDeclaration(R"(xml version="1.0" encoding="UTF-8")");
    for (const auto* element : {"testsuites", "testsuite"}) {
        printer.OpenElement(element);
        printer.PushAttribute("name", "diorama");
        printer.PushAttribute("tests", static_cast<int>(verdicts.size()));
        printer.PushAttribute("failures", static_cast<int>(std::ranges::count_if(verdicts, isFailure)));
        printer.PushAttribute("errors", static_cast<int>(std::ranges::count_if(verdicts, isError)));
    }
    for (const auto& verdict : verdicts) {
        printer.OpenElement("testcase");
        printer.PushAttribute("classname", "diorama");
        printer.PushAttribute("name", fitForXml(stemOf(FileId(verdict.path))).c_str());
        printer.PushAttribute("file", fitForXml(verdict.path).c_str());
        printer.PushAttribute("time", fmt::format("{:.3f}", verdict.seconds).c_str());
        if (!verdict.result) {
            printer.OpenElement(isFailure(verdict) ? "failure" : "error");
            printer.PushAttribute("message", fitForXml(verdict.firstError).c_str());
            printer.PushText(fitForXml(verdict.report).c_str());
            printer.CloseElement();
        }
        printer.CloseElement();
    }
    printer.CloseElement();
    printer.CloseElement();
    return printer.CStr();
}

/// A folder stands for the replays in it.
std::vector<std::string> replayPaths(Context& context) {
    std::vector<std::string> paths;
    for (const auto& path : context.arguments.files) {
        if (!isFolder(FileId(path))) {
            paths.push_back(path);
            continue;
        }
        const auto found = replaysIn(path);
        if (found.empty())
            context.diagnostics.error({}, "there is no .replay file in '{}', nor in a folder 'tests' there",
                                      path);
        std::ranges::transform(found, std::back_inserter(paths), &FileId::displayPath);
    }
    context.report();
    return paths;
}

} // namespace

int testCommand(Context& context) {
    const FileId junit(context.arguments.junitFile);
    if (junit && junit.extension() != ".xml")
        return context.usageError("--junit needs a name that ends in .xml");
    std::vector<Verdict> verdicts;
    for (const auto& path : replayPaths(context)) {
        const auto start = std::chrono::steady_clock::now();
        auto& verdict =
            verdicts.emplace_back(Verdict{path, check(FileId(path), context.engines, context.diagnostics)});
        verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        verdict.report = describe(context.diagnostics, DiskReader());
        const auto& all = context.diagnostics.all();
        if (const auto error = std::ranges::find(all, Severity::Error, &Diagnostic::severity);
            error != all.end())
            verdict.firstError = error->message;
        context.report();
        context.print(fmt::format("{}: {}\n", path, verdict.result ? "passed" : "FAILED"));
    }
    if (junit)
        writeFile(junit, junitText(verdicts), context.diagnostics);
    return context.finish();
}

} // namespace diorama::cli
