#include "app/engines.h"
#include "core/base/numbers.h"
#include "core/base/readers.h"
#include "core/base/system/memory.h"
#include "core/base/write_files.h"
#include "editor/viewport/open_gl.h"
#include "editor/window/main_window.h"

#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QTimer>

namespace diorama {
namespace {

constexpr int failure = 1;
constexpr int badUsage = 2;

constexpr auto usage =
    R"(usage: diorama [--engine E] [-I DIR] [-D NAME[=VALUE]] [--root DIR] [--map NAME] [FILE...]

Opens the editor, on a level if one is named: a .diorama project, an engine's own files, or a folder.

  --engine E            the engine, where the files do not tell
  -I DIR                look for C headers here
  -D NAME[=VALUE]       define a C macro
  --root DIR            the checkout or game folder
  --map NAME            the map, where the files hold several
  --screenshot OUT.png  save a picture of the whole window, and quit
  --frame N             play N frames before the picture
  -h, --help            show this
  --version             show the version
)";

struct Arguments {
    OpenRequest request;
    std::string screenshot;
    int frames = 0;
    /// Set if there is nothing more to do.
    std::optional<int> status;
};

int fail(int status, std::string_view message) {
    fmt::print(stderr, "diorama: error: {}\n", message);
    return status;
}

std::vector<std::string> toStandard(const QStringList& texts) {
    std::vector<std::string> converted;
    std::ranges::transform(texts, std::back_inserter(converted), &QString::toStdString);
    return converted;
}

Arguments parse(std::span<char*> words) {
    QCommandLineParser parser;
    parser.addOptions({QCommandLineOption(QStringList{"h", "help"}), QCommandLineOption("version")});
    for (const auto* name : {"engine", "I", "D", "root", "map", "screenshot", "frame"})
        parser.addOption({name, "", "value"});
    if (!parser.parse({words.begin(), words.end()}))
        return {.status = fail(badUsage, parser.errorText().toStdString() + " See diorama --help.")};
    if (parser.isSet("help") || parser.isSet("version")) {
        fmt::print("{}", parser.isSet("help") ? usage : "diorama " DIORAMA_VERSION "\n");
        return {.status = 0};
    }
    Arguments arguments{{toStandard(parser.positionalArguments()), parser.value("engine").toStdString(),
                         toStandard(parser.values("I")), toStandard(parser.values("D")),
                         parser.value("root").toStdString(), parser.value("map").toStdString()},
                        parser.value("screenshot").toStdString()};
    const auto& engine = arguments.request.engine;
    if (!engine.empty() && !findEngine(builtInEngines(), engine))
        return {.status = fail(badUsage, unknownEngineMessage(builtInEngines(), engine))};
    if (!parser.isSet("frame"))
        return arguments;
    const auto frames = parseInteger(parser.value("frame").toStdString());
    if (!frames || *frames < 0 || *frames > INT_MAX)
        return {.status = fail(badUsage, "--frame needs a number of frames, from 0")};
    if (arguments.screenshot.empty() || arguments.request.paths.empty())
        return {.status = fail(badUsage, "--frame needs --screenshot and a level")};
    arguments.frames = static_cast<int>(*frames);
    return arguments;
}

/// Qt aborts where it cannot open a display, so its last words become ours.
void exitOnFatal(QtMsgType type, const QMessageLogContext&, const QString&) {
    if (type == QtFatalMsg)
        std::_Exit(fail(failure, "there is no display to open a window on; try xvfb-run, or diorama-cli"));
}

void waitUntil(const std::function<bool()>& isDone) {
    while (!isDone())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

/// False if it did not get that far.
bool playFrames(editor::Preview& preview, int frames) {
    waitUntil([&] { return preview.isUpToDate(); });
    if (frames == 0)
        return true;
    preview.step(frames);
    const auto& moment = preview.moment();
    waitUntil([&] {
        return preview.mode() == editor::PlayMode::Stopped ||
               (moment && (std::cmp_equal(moment->number, frames) || moment->state != Stop::EndOfFrame));
    });
    return moment && moment->state != Stop::Fault;
}

int takeScreenshot(editor::MainWindow& window, const Arguments& arguments) {
    // For its warning: whoever scripts pictures should hear of it at the first, whatever the level.
    editor::useOpenGl();
    Diagnostics diagnostics;
    const auto report = [&] { fmt::print(stderr, "{}", describe(diagnostics, DiskReader())); };
    if (!arguments.request.paths.empty() && !window.load(arguments.request, diagnostics))
        return report(), failure;
    window.show();
    const bool played = !window.level() || playFrames(window.level()->preview(), arguments.frames);
    diagnostics = {};
    for (const auto& problem : window.level() ? window.level()->problems() : std::vector<editor::Problem>())
        diagnostics.add(problem.diagnostic);

    // Layouts settle over a few turns of the event loop, and the viewport smooths its edges once it is still.
    QEventLoop settling;
    QTimer::singleShot(600, &settling, &QEventLoop::quit);
    settling.exec();
    QBuffer png;
    window.grab().save(&png, "PNG");
    const auto bytes = png.data().toStdString();
    const bool saved = writeFiles(std::vector<FileWrite>{{FileId(arguments.screenshot), bytes}}, diagnostics);
    report();
    if (!played)
        return fail(failure, fmt::format("the level did not play for {} frames", arguments.frames));
    return saved ? 0 : failure;
}

int run(int count, char** words) {
    const auto arguments = parse({words, words + count});
    if (arguments.status)
        return *arguments.status;
    editor::prepareApplication();
    qInstallMessageHandler(exitOnFatal);
    int onlyTheName = 1;
    const QApplication application(onlyTheName, words);
    qInstallMessageHandler(nullptr);

    editor::MainWindow window(builtInEngines());
    if (!arguments.screenshot.empty())
        return takeScreenshot(window, arguments);
    window.show();
    window.offerRecovery();
    if (!arguments.request.paths.empty())
        window.open(arguments.request);
    return QApplication::exec();
}

} // namespace
} // namespace diorama

int main(int argc, char** argv) {
    diorama::keepFreedMemory();
    return diorama::run(argc, argv);
}
