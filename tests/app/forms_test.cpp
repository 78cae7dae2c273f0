// Each starter level as people really save files, and random edits of it.
#include <QTest>

#include "app/real_levels.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/validate.h"
#include "core/level/values.h"
#include "core/play/replay.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStringEncoder>

#include <clocale>
#include <random>
#include <set>

using namespace diorama;
using namespace diorama::test;
namespace fs = std::filesystem;

namespace {

/// By path below the level's folder.
using Tree = std::map<std::string, std::string>;

struct Form {
    const char* name;
    /// What becomes of a text file. Saving must give what this makes of the clean file's save.
    std::function<std::string(const std::string& extension, const std::string& text)> rewrite;
    std::string (*rename)(std::string_view path) = nullptr;
    std::string folder = "level";
    /// A new line may take any of the file's ends, or any indent.
    bool savesBlanksAlike = true;
};

std::string substituted(const std::string& text, const char* pattern, const char* with) {
    const QRegularExpression expression(pattern, QRegularExpression::MultilineOption);
    return QString::fromLatin1(text.data(), std::ssize(text))
        .replace(expression, with)
        .toLatin1()
        .toStdString();
}

std::string withComment(const std::string& extension, const std::string& text, std::string_view words) {
    static const std::map<std::string, std::string_view> markers{
        {".c", "//"},  {".h", "//"},  {".cpp", "//"}, {".lua", "--"},  {".soc", "#"},
        {".asm", ";"}, {".obj", "#"}, {".mtl", "#"},  {".replay", "#"}};
    if (extension == ".diorama")
        return fmt::format("{}<!-- {} -->\n", text, words);
    if (text.find("namespace = ") != std::string::npos)
        return fmt::format("// {}\n{}", words, text);
    const auto marker = markers.find(extension);
    return marker == markers.end() ? text : fmt::format("{} {}\n{}", marker->second, words, text);
}

std::string inUtf16(const std::string& text) {
    QStringEncoder encode(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
    return QByteArray(encode(QString::fromStdString(text))).toStdString();
}

const std::vector<Form>& forms() {
    using Text = const std::string&;
    const auto same = [](Text, Text text) { return text; };
    static const std::vector<Form> all{
        {"CRLF", [](Text, Text text) { return withCrLf(text); }},
        {.name = "mixed line ends",
         .rewrite = [](Text, Text text) { return substituted(text, "\n(.*\n)", "\r\n\\1"); },
         .savesBlanksAlike = false},
        {"BOM", [](Text, Text text) { return "\xEF\xBB\xBF" + text; }},
        {"UTF-16",
         [](Text kind, Text text) {
             return kind == ".csv" || kind == ".diorama" || kind == ".replay" ? inUtf16(text) : text;
         }},
        {"Latin-1", [](Text kind, Text text) { return withComment(kind, text, "caf\xE9 \xA9"); }},
        {"Shift-JIS",
         [](Text kind, Text text) { return withComment(kind, text, "\x95\x5C\x8E\xA6\x82\xB7"); }},
        {.name = "tabs",
         .rewrite = [](Text, Text text) { return substituted(text, "^ +", "\t"); },
         .savesBlanksAlike = false},
        {"no final newline", [](Text, Text text) { return substituted(text, "\n+\\z", ""); }},
        {"backslashes",
         [](Text kind, Text text) {
             return kind == ".diorama" || kind == ".replay" || kind == ".c" || kind == ".asm"
                        ? substituted(text, "(?<=\\w|\\.\\.)/(?=[\\w/.]*\\w\\.\\w+(\"|$))", "\\")
                        : text;
         }},
        {"capital extensions", same,
         [](std::string_view path) {
             const auto dot = std::min(path.rfind('.'), path.size());
             return std::string(path.substr(0, dot)) + toUpper(path.substr(dot));
         }},
        {"another letter case",
         [](Text kind, Text text) {
             auto changed = text;
             const QRegularExpression path("[\\w/.]+\\.(c|cpp|h|obj|png|tmj|asm|soc|lua|diorama)\"");
             if (kind == ".diorama" || kind == ".c" || kind == ".asm")
                 for (const auto& match : path.globalMatch(QString::fromLatin1(text.c_str())))
                     if (const auto old = match.captured(); kind != ".c" || old.contains(".inc."))
                         changed.replace(match.capturedStart(), old.size(), old.toUpper().toStdString());
             return changed;
         }},
        {"spaces and accents", same, nullptr, "Mes jeux/été (2) 日本"},
        {"semicolons",
         [](Text kind, Text text) { return kind == ".csv" ? substituted(text, ",", ";") : text; }},
        {"a title and blank rows",
         [](Text kind, Text text) {
             return kind == ".csv" ? "Twin Moon\n\n" + substituted(text, "\\A(.*\n)", "\\1\n,,\n") : text;
         }},
    };
    return all;
}

Tree treeIn(const std::string& folder) {
    Tree tree;
    for (const auto& entry : fs::recursive_directory_iterator(folder))
        if (entry.is_regular_file())
            tree[entry.path().lexically_relative(folder).string()] = contents(entry.path().string());
    return tree;
}

Tree inForm(const Tree& tree, const Form& form) {
    Tree changed;
    for (const auto& [path, bytes] : tree) {
        const auto extension = fs::path(path).extension().string();
        changed[form.rename ? form.rename(path) : path] =
            extension == ".png" ? bytes : form.rewrite(extension, bytes);
    }
    return changed;
}

FileId putTree(const Tree& tree, const std::string& folder) {
    for (const auto& [path, bytes] : tree)
        put(fmt::format("{}/{}", folder, path), bytes);
    return DiskReader().find(FileId(folder).path(), "level.diorama");
}

std::string placementsOf(const Level& level) {
    std::string text;
    for (const auto& placement : level.placements) {
        for (const auto& field : placement.fields)
            text += fmt::format("{}={} ", field.name, formatExactly(field.value));
        text += '\n';
    }
    return text;
}

/// All that a user can learn of the level: its objects, its ground, its problems, a run, and its tests.
std::string accountOf(const Workspace& workspace) {
    const auto& level = *workspace.level();
    auto text = placementsOf(level);
    if (const auto& terrain = level.terrain)
        text += fmt::format("ground to {} {}\n", terrain->bounds.high.x, terrain->bounds.high.y);
    Diagnostics diagnostics = workspace.readDiagnostics();
    Play play(workspace);
    play.step(10);
    for (const auto& object : play.frame().objects)
        text += fmt::format("{} {} {} {}, {} models\n", object.type, object.position.x, object.position.y,
                            object.position.z, object.models.size());
    for (const auto file : replaysIn(level.project.manifest.folder()))
        if (const auto replay = readReplay(file, DiskReader(), builtInEngines(), diagnostics))
            text += fmt::format("a test of {} frames\n", replay->frames);
    workspace.engine().check(level, nullptr, diagnostics);
    // Some of the games' own tools trip on one, and that is worth a warning.
    for (const auto& diagnostic : diagnostics.all())
        if (diagnostic.severity == Severity::Error ||
            diagnostic.message.find("byte order mark") == std::string::npos)
            text += describe(diagnostic, workspace.documents());
    return text;
}

/// Counting from the last, among those that are neither the player nor a part of something else.
PlacementId plainObject(const Workspace& workspace, std::size_t skipped = 0) {
    std::vector<PlacementId> ids;
    for (const auto& placement : workspace.level()->placements)
        if (!placement.isDetail && placement.type != workspace.engine().describe().playerType)
            ids.push_back(placement.id);
    return ids.at(ids.size() - 1 - skipped);
}

void editAndSave(Workspace& workspace) {
    change(workspace, moveEdit(*workspace.level(), {plainObject(workspace)}, {16, 0, 0}));
    change(workspace, duplicateEdit(*workspace.level(), {plainObject(workspace)}, {8, 0, 0}));
    change(workspace, Edit{.removes = {plainObject(workspace, 1)}});
    Diagnostics diagnostics;
    workspace.save(diagnostics);
    requireClean(diagnostics, workspace.documents());
}

struct Clean {
    Tree files;
    std::string account;
    Tree saved;
    Tree exported;
};

Tree exportOf(Workspace& workspace) {
    Diagnostics diagnostics;
    workspace.exportTo("export", diagnostics);
    requireClean(diagnostics, workspace.documents());
    auto tree = treeIn("export");
    fs::remove_all("export");
    return tree;
}

const Clean& cleanLevel(const QString& id) {
    static std::map<QString, Clean> levels;
    if (!levels.contains(id)) {
        const Scratch scratch;
        const auto workspace = openStarter(id.toStdString());
        Clean clean{treeIn("."), accountOf(*workspace)};
        editAndSave(*workspace);
        clean.saved = treeIn(".");
        clean.exported = exportOf(*workspace);
        levels[id] = std::move(clean);
    }
    return levels[id];
}

} // namespace

class FormsTest : public QObject {
    Q_OBJECT

    QTemporaryDir locales_;

    static void compareWithClean(const QString& id, const Form& form) {
        const auto& clean = cleanLevel(id);
        const Scratch scratch;
        const auto before = inForm(clean.files, form);
        const auto workspace = openFiles({putTree(before, form.folder).path()});
        COMPARE_TEXT(accountOf(*workspace), clean.account);
        editAndSave(*workspace);
        auto saved = treeIn(form.folder);
        QCOMPARE(saved.size(), before.size());
        for (const auto& [path, expected] : inForm(clean.saved, form)) {
            if (form.savesBlanksAlike || expected == before.at(path))
                QCOMPARE(QByteArray::fromStdString(saved[path]), QByteArray::fromStdString(expected));
            else
                COMPARE_TEXT(substituted(saved[path], "^[ \t]+|\r", ""),
                             substituted(expected, "^[ \t]+|\r", ""));
        }
    }

private Q_SLOTS:
    void readsLikeTheCleanFilesAndSavesInItsOwnForm_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<int>("index");
        for (const auto* engine : builtInEngines()) {
            const auto id = QString::fromStdString(engine->describe().id);
            for (int index = 0; index < std::ssize(forms()); ++index)
                if (const auto& form = forms()[index];
                    form.folder != "level" || inForm(cleanLevel(id).files, form) != cleanLevel(id).files)
                    QTest::addRow("%s, %s", qPrintable(id), form.name) << id << index;
        }
    }

    void readsLikeTheCleanFilesAndSavesInItsOwnForm() {
        QFETCH(const QString, id);
        QFETCH(const int, index);
        QVERIFY_THROWS_NO_EXCEPTION(compareWithClean(id, forms()[index]));
    }

    void sourcesInUtf16AreRefusedByName_data() { addEngineRows(); }
    void sourcesInUtf16AreRefusedByName() {
        QFETCH(const QString, id);
        std::set<std::string> tried{".csv", ".diorama", ".replay", ".png", ".txt", ".mtl"};
        for (const auto& [path, bytes] : cleanLevel(id).files) {
            if (path == "Makefile" || path.starts_with('.') ||
                !tried.insert(fs::path(path).extension()).second)
                continue;
            const Scratch scratch;
            const auto manifest = putTree(cleanLevel(id).files, "level");
            put("level/" + path, inUtf16(bytes));
            Diagnostics diagnostics;
            if (const auto workspace =
                    Workspace::open({{manifest.path()}}, builtInEngines(), Reach::Related, diagnostics))
                workspace->engine().load(*workspace->level(), workspace->documents(), {}, diagnostics);
            const auto report = path + ": " + takeReport(diagnostics);
            VERIFY_CONTAINS(report, "UTF-16");
            VERIFY_CONTAINS(report.substr(path.size()), path);
        }
    }

    void aDecimalCommaLocaleChangesNothing_data() { addEngineRows(); }
    void aDecimalCommaLocaleChangesNothing() {
        QFETCH(const QString, id);
        const auto& clean = cleanLevel(id);
        if (!QFile::exists(locales_.filePath("de")))
            QCOMPARE(
                QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", locales_.filePath("de")}),
                0);
        qputenv("LOCPATH", locales_.path().toUtf8());
        const auto restore = qScopeGuard([] { std::setlocale(LC_ALL, "C"); });
        QVERIFY(std::setlocale(LC_ALL, "de"));
        QCOMPARE(std::localeconv()->decimal_point, ",");
        const Scratch scratch;
        const auto workspace = openStarter(id.toStdString());
        COMPARE_TEXT(accountOf(*workspace), clean.account);
        editAndSave(*workspace);
        QVERIFY(treeIn(".") == clean.saved);
        QVERIFY(exportOf(*workspace) == clean.exported);
    }

    void aRandomEditChangesOnlyItsSpan_data() { addEngineRows(); }
    void aRandomEditChangesOnlyItsSpan() {
        QFETCH(const QString, id);
        const Scratch scratch;
        const auto workspace = openStarter(id.toStdString());
        std::mt19937 random(11);
        int made = 0;
        for (int round = 0; round < 400 && made < 40; ++round) {
            const auto level = workspace->level();
            const auto index = random() % level->placements.size();
            const auto& field =
                level->placements[index].fields[random() % level->placements[index].fields.size()];
            const auto* schema = level->findSchema(field.name);
            if (!schema || !numberOf(field.value) || field.span.length == 0 || field.isLocked)
                continue;
            const auto value =
                roundedFor(clampedFor(static_cast<double>(random() % 900) - 100, *schema), *schema);
            const auto before = workspace->documents().snapshot();
            Diagnostics diagnostics;
            const Edit edit{.sets = {{level->placements[index].id, field.name, value}}};
            const bool isMade = workspace->apply("Set", edit, diagnostics).has_value();
            const auto what = fmt::format("{} of object {}", field.name, index);
            for (const auto file : level->files)
                if (const auto patch =
                        difference(file, before->read(file), workspace->documents().read(file)))
                    QVERIFY2(isMade && field.span.contains(patch->span), (what + ": " + patch->text).c_str());
            if (isMade)
                QVERIFY2(numberOf(fieldValue(workspace->level()->placements[index], field.name)) ==
                             numberOf(value),
                         what.c_str());
            made += isMade ? 1 : 0;
        }
        QCOMPARE(made, 40);
        while (workspace->undo()) {
        }
        QVERIFY(!workspace->isUnsaved());
    }

    void aValueThatDoesNotFitIsRefusedByName_data() { addEngineRows(); }
    void aValueThatDoesNotFitIsRefusedByName() {
        QFETCH(const QString, id);
        const Scratch scratch;
        const auto workspace = openStarter(id.toStdString());
        const auto level = workspace->level();
        std::set<std::string> tried;
        for (const auto& placement : level->placements) {
            for (const auto& field : placement.fields) {
                const auto* schema = level->findSchema(field.name);
                if (!schema || !numberOf(field.value) || !tried.insert(field.name).second)
                    continue;
                // No engine has a field that holds these.
                const auto huge =
                    schema->kind == FieldKind::Real ? Value(1e39) : Value(std::int64_t{1} << 33);
                Diagnostics diagnostics;
                QVERIFY2(
                    !workspace->apply("Set", Edit{.sets = {{placement.id, field.name, huge}}}, diagnostics),
                    field.name.c_str());
                VERIFY_CONTAINS(takeReport(diagnostics),
                                fmt::format("{} of {}", field.name, diorama::objectName(*level, placement)));
            }
        }
        QVERIFY(tried.size() > 3 && !workspace->isUnsaved());
    }
};

QTEST_GUILESS_MAIN(FormsTest)
#include "forms_test.moc"
