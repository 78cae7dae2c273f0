#include "editor/model/behaviour_tests.h"

#include "core/base/readers.h"
#include "core/base/write_files.h"
#include "editor/model/qt_text.h"

#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace diorama::editor {

QDir BehaviourTests::folder() const {
    const auto& project = open_.workspace().project();
    return toQt(
        (project.manifest || project.files.empty() ? project.manifest : project.files.front()).folder());
}

std::optional<Replay> BehaviourTests::read(FileId file, Diagnostics& diagnostics) const {
    return readReplay(file, *open_.files(), std::array{&open_.workspace().engine()}, diagnostics);
}

bool BehaviourTests::isForThisLevel(FileId file) const {
    Diagnostics ignored;
    const auto replay = read(file, ignored);
    // One that is damaged is listed, to say what is wrong with it.
    if (!replay)
        return true;
    const auto& level = open_.level();
    const auto map =
        replay->level.map.empty() && !level.maps.empty() ? level.maps.front() : replay->level.map;
    const auto workspace = std::ranges::count(replay->level.paths, level.project.manifest.path()) != 0
                               ? nullptr
                               : Workspace::open(replay->level, std::array{&open_.workspace().engine()},
                                                 Reach::Related, ignored);
    return (level.maps.empty() || map == level.map) &&
           (workspace ? workspace->level()->name == level.name : !ignored.hasErrors());
}

void BehaviourTests::find() {
    auto files = replaysIn(folder().path().toStdString());
    // A map's own folder is often one below the project's.
    if (!open_.workspace().project().manifest)
        std::ranges::copy(replaysIn(folder().filePath("..").toStdString()), std::back_inserter(files));
    std::vector<Test> tests;
    for (const auto file : files) {
        if (std::ranges::count(tests, file, &Test::file) != 0)
            continue;
        if (const auto known = std::ranges::find(tests_, file, &Test::file); known != tests_.end())
            tests.push_back(*known);
        else if (isForThisLevel(file))
            tests.push_back({file});
    }
    tests_ = std::move(tests);
    Q_EMIT changed();
}

bool BehaviourTests::isRunning() const {
    return std::ranges::count(tests_, State::Running, &Test::state) != 0;
}

void BehaviourTests::cancel() {
    runner_ = {};
    for (auto& test : tests_)
        if (test.state == State::Running)
            test = {test.file};
    Q_EMIT changed();
}

void BehaviourTests::runAll() {
    cancel();
    find();
    for (auto& test : tests_)
        test = {.file = test.file, .state = State::Running, .files = open_.files()};
    Q_EMIT changed();
    runner_ = std::jthread([this, tests = tests_, level = open_.workspace().level(),
                            engine = &open_.workspace().engine()](const std::stop_token& stop) mutable {
        for (auto& test : tests) {
            if (const auto replay = readReplay(test.file, *test.files, std::array{engine}, test.diagnostics))
                test.result = runReplay(*replay, *engine, *level, *test.files, test.diagnostics, stop);
            test.state = test.result ? State::Passed : State::Failed;
            QMetaObject::invokeMethod(this, [this, test, stop] {
                if (const auto own = std::ranges::find(tests_, test.file, &Test::file);
                    own != tests_.end() && !stop.stop_requested())
                    *own = test;
                Q_EMIT changed();
            });
        }
    });
}

FileId BehaviourTests::record(const QString& name) {
    const auto stem = name.simplified().toLower().replace(
        QRegularExpression("[^\\w]+", QRegularExpression::UseUnicodePropertiesOption), "-");
    const auto pathOf = [&](int number) {
        return folder().filePath(
            QString("tests/%1%2.replay").arg(stem, number == 1 ? "" : QString("-%1").arg(number)));
    };
    int number = 1;
    while (QFileInfo::exists(pathOf(number)))
        ++number;
    const FileId file(pathOf(number).toStdString());

    const auto& level = open_.level();
    const auto& project = open_.workspace().project();
    Replay replay{.level = {.engine = open_.description().id, .map = level.maps.size() > 1 ? level.map : ""},
                  .act = open_.chosenValue("act"),
                  .area = open_.chosenValue("area"),
                  .hasStandIn = true};
    for (const auto source : project.manifest ? std::vector{project.manifest} : project.files)
        replay.level.paths.push_back(source.path());
    if (!project.manifest) {
        replay.level.includePaths = project.includePaths;
        replay.level.defines = project.defines;
    }
    setInput(replay, open_.preview().recording());
    auto sources = level.files;
    sources.insert(sources.end(), level.scripts.begin(), level.scripts.end());
    // A game folder's pictures and a checkout's headers would bury the rest.
    std::erase_if(sources, [&](FileId source) {
        return source.archive() || (!toQt(source.path()).startsWith(folder().path()) &&
                                    std::ranges::count(project.files, source) == 0);
    });
    replay.checksums = checksumsOf(sources, *open_.files());
    Diagnostics diagnostics;
    writeFile(file, replayText(replay, file, open_.description().buttons), diagnostics);
    if (!open_.report(diagnostics))
        return {};
    find();
    Q_EMIT open_.noted("Recorded " + counted(replay.frames, "frame") + " as tests/" + toQt(file.name()));
    return file;
}

bool BehaviourTests::isOfThisRun(FileId file) const {
    Diagnostics ignored;
    const auto replay = file ? read(file, ignored) : std::nullopt;
    const auto& moment = open_.preview().moment();
    if (!replay || !moment || moment->number > replay->frames || replay->seed != 0)
        return false;
    const auto recording = open_.preview().recording();
    for (std::uint32_t frame = 1; frame <= std::min<std::size_t>(moment->number, recording.size()); ++frame)
        if (inputAt(*replay, frame) != recording[frame - 1])
            return false;
    return true;
}

void BehaviourTests::expect(FileId file, const Expectation& expectation) {
    Diagnostics diagnostics;
    const auto replay = read(file, diagnostics);
    if (!open_.report(diagnostics))
        return;
    const auto text = open_.files()->read(file);
    std::vector<std::string> lines;
    if (!text->ends_with('\n'))
        lines.emplace_back();
    if (expectation.subject == Expectation::Subject::Placement &&
        std::ranges::count(replay->placements, expectation.object, &RecordedPlacement::index) == 0) {
        const auto& placement = open_.level().placements.at(expectation.object);
        lines.push_back(placementText({expectation.object, placement.type, placement.position}));
    }
    lines.push_back(expectationText(expectation));
    Patch patch{{file, static_cast<std::uint32_t>(text->size())}};
    for (const auto& line : lines)
        patch.text += line + (text->find('\r') == text->npos ? "\n" : "\r\n");
    if (open_.apply("Add an expectation", Patches{patch}))
        runAll();
}

void BehaviourTests::openRun(const Test& test) {
    Diagnostics diagnostics;
    const auto replay = read(test.file, diagnostics);
    if (!open_.report(diagnostics))
        return;
    for (std::size_t index = 0; index < open_.level().selectors.size(); ++index) {
        const auto& selector = open_.level().selectors[index];
        const auto wanted = selector.name == "act" ? replay->act : replay->area;
        const auto choice = std::ranges::find(selector.choices, wanted.value_or(-1), &NamedValue::value);
        if (choice != selector.choices.end() && wanted != open_.chosenValue(selector.name))
            open_.choose(index, choice - selector.choices.begin());
    }
    std::vector<Input> recording;
    for (std::uint32_t frame = 1; frame <= replay->frames; ++frame)
        recording.push_back(inputAt(*replay, frame));
    const auto result = test.result;
    open_.preview().playRecording(std::move(recording), result.badFrame.value_or(1));
    if (result.placement)
        open_.select({*result.placement});
    if (replay->seed != 0 || !loadOptionsOf(*replay, open_.description()).standInPlayer)
        Q_EMIT open_.noted(
            "The editor plays with seed 0 and its stand-in player, so this run may differ from the test's");
}

} // namespace diorama::editor
