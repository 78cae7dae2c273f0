// Kills an editor at random moments as it edits and saves two files, and has the next one recover.
// DIORAMA_KILLS=200 makes it a long run, which also holds the loss to two seconds by the clock.
#include <QTest>

#include "core/base/write_record.h"
#include "gui/driver.h"

#include <QAction>
#include <QProcess>
#include <QRegularExpression>

#include <random>

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

using namespace diorama;
using namespace std::chrono_literals;
using test::contents;
using Clock = std::chrono::steady_clock;

namespace {

constexpr auto betweenEdits = 50ms;
constexpr auto mostLost = 2s;
const std::array<std::string, 2> editedFiles{"game/gem.c", "game/res/level.tmj"};

/// Each edit writes its number into both files: in a comment, and as the map's next id.
std::string withNumber(const std::string& text, int number) {
    static const QRegularExpression place("(?<=// edit |\"nextobjectid\":) *\\d+");
    return QString::fromStdString(text).replace(place, QString::number(number)).toStdString();
}

int numberIn(const std::string& script) {
    return std::stoi(script.substr(std::string_view("// edit ").size()));
}

/// Tells its parent what it recovered and when it made each edit, until it is killed.
int runVictim(int count, char** words) {
    editor::prepareApplication();
    const QApplication application(count, words);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, QDir("settings").absolutePath());
    editor::MainWindow window(builtInEngines());
    window.show();
    QTimer answering;
    QObject::connect(&answering, &QTimer::timeout, [] {
        if (const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
            for (auto* button : box->buttons())
                if (button->text() == "Recover")
                    button->click();
    });
    answering.start(10ms);
    window.offerRecovery();
    if (!window.level() && !window.open({{"game/level.diorama"}}))
        return 1;
    auto& level = *window.level();
    const auto bytesOf = [&](const std::string& path) { return level.files()->read(FileId(path)); };
    int number = numberIn(*bytesOf(editedFiles[0]));
    for (const auto& path : editedFiles)
        if (*bytesOf(path) != withNumber(contents(path), number))
            return 1;
    const auto tell = [&] {
        fmt::print("{} {}\n", number, Clock::now().time_since_epoch().count());
        std::fflush(stdout);
    };
    tell();
    const int editsInSave = std::stoi(words[2]);
    QTimer editing;
    QObject::connect(&editing, &QTimer::timeout, [&] {
        ++number;
        tell();
        Patches patches;
        for (const auto& path : editedFiles) {
            const auto next = std::make_shared<const std::string>(withNumber(*bytesOf(path), number));
            patches.push_back(difference(FileId(path), bytesOf(path), next).value());
        }
        level.apply("Edit", patches);
        if (number % editsInSave == 0)
            window.findChild<QAction*>("save")->trigger();
    });
    editing.start(betweenEdits);
    return QApplication::exec();
}

/// Returns as the folder changes for the `count`th time, which only a save makes it do.
bool awaitChanges(int count) {
    const int watch = inotify_init1(IN_CLOEXEC);
    const auto closing = qScopeGuard([&] { close(watch); });
    for (const auto* folder : {"game", "game/res"})
        inotify_add_watch(watch, folder, IN_CREATE | IN_CLOSE_WRITE | IN_MOVED_TO);
    for (pollfd waiting{watch, POLLIN, 0}; count > 0; --count) {
        // Room for one event with the name of a save's file.
        alignas(inotify_event) std::array<char, sizeof(inotify_event) + 48> event{};
        if (poll(&waiting, 1, 4 * test::Driver::patience) <= 0 ||
            read(watch, event.data(), event.size()) <= 0)
            return false;
    }
    return true;
}

} // namespace

class CrashTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theFilesAreOldOrNewAndLittleIsLost() {
        const bool isLong = qEnvironmentVariableIsSet("DIORAMA_KILLS");
        const int kills = isLong ? qEnvironmentVariableIntValue("DIORAMA_KILLS") : 3;
        const test::Scratch scratch;
        qputenv("XDG_CACHE_HOME", FileId("cache").path().c_str());
        Diagnostics diagnostics;
        QVERIFY(writeStarter(findEngine(builtInEngines(), "opensnes")->describe(), "game", diagnostics));
        test::put(editedFiles[0], "// edit 1000\n" + contents(editedFiles[0]));
        test::put(editedFiles[1], withNumber(contents(editedFiles[1]), 1000));
        const std::array originals{contents(editedFiles[0]), contents(editedFiles[1])};
        const auto names = test::listing("game") + test::listing("game/res");

        std::mt19937 random(7);
        // When each edit of the last editor was begun.
        std::map<int, Clock::time_point> edits;
        Clock::time_point killedAt;
        Clock::duration worst{};
        int halfSaved = 0;
        int inSave = 0;
        for (int round = 0; round <= kills; ++round) {
            // Every other editor is killed as it saves. The rest may go longer unsaved than may be lost.
            const bool aimsAtSave = round % 2 == 0;
            QProcess victim;
            victim.setProcessChannelMode(QProcess::ForwardedErrorChannel);
            victim.start(QCoreApplication::applicationFilePath(),
                         {"--victim", QString::number(aimsAtSave ? 2 + random() % 15 : 20 + random() % 200)});
            QVERIFY2(victim.waitForReadyRead(4 * test::Driver::patience), "no whole level was recovered");
            const int recovered = victim.readLine().split(' ').front().toInt();
            QVERIFY(recovered >= numberIn(contents(editedFiles[0])));
            if (const auto firstLost = edits.upper_bound(recovered); firstLost != edits.end()) {
                QVERIFY2(recovered >= edits.begin()->first, "work that was recovered once was lost");
                QVERIFY(std::distance(firstLost, edits.end()) <= mostLost / betweenEdits);
                worst = std::max(worst, killedAt - firstLost->second);
            }
            if (round == kills) {
                victim.kill();
                victim.waitForFinished();
                break;
            }

            if (aimsAtSave)
                QVERIFY(awaitChanges(1 + static_cast<int>(random() % 7)));
            else
                QTest::qSleep(static_cast<int>(random() % 4000));
            victim.kill();
            killedAt = Clock::now();
            QVERIFY(victim.waitForFinished() && victim.exitStatus() == QProcess::CrashExit);
            edits = {{recovered, {}}};
            while (victim.canReadLine()) {
                const auto words = victim.readLine().trimmed().split(' ');
                edits[words[0].toInt()] = Clock::time_point(Clock::duration(words[1].toLongLong()));
            }

            inSave += test::listing("game") + test::listing("game/res") != names ? 1 : 0;
            finishInterruptedWrites(diagnostics);
            halfSaved += test::takeReport(diagnostics).empty() ? 0 : 1;
            const int saved = numberIn(contents(editedFiles[0]));
            for (const std::size_t index : {0, 1})
                COMPARE_TEXT(contents(editedFiles[index]), withNumber(originals[index], saved));
            COMPARE_TEXT(test::listing("game") + test::listing("game/res"), names);
        }
        qInfo("%d kills, %d of them in a save, %d of which had to be finished; at most %.2f s of edits lost",
              kills, inSave, halfSaved, std::chrono::duration<double>(worst).count());
        QVERIFY(!isLong || worst <= mostLost);
    }
};

int main(int count, char** words) {
    if (count == 3 && std::string_view(words[1]) == "--victim")
        return runVictim(count, words);
    const QCoreApplication application(count, words);
    CrashTest test;
    return QTest::qExec(&test, count, words);
}

#include "crash_test.moc"
