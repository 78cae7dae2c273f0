// The manual's commands and links, and the window that shows it.
#include <QTest>

#include "editor/help/manual.h"
#include "editor/help/page_view.h"
#include "editor/look/theme.h"
#include "gui/any_engine.h"
#include "support/manual_text.h"

#include <QAbstractTextDocumentLayout>
#include <QScrollBar>
#include <QTextBlock>

using namespace diorama;
using test::blocksIn;
using test::manualPage;
using test::projectFolder;

namespace {

QStringList allPages() {
    QStringList pages{"README.md"};
    for (const auto& name : QDir(projectFolder.filePath("docs")).entryList({"*.md"}))
        pages << "docs/" + name;
    return pages;
}

QString withoutCode(QString page) {
    return page.remove(
        QRegularExpression("```.*?```|`[^`]*`", QRegularExpression::DotMatchesEverythingOption));
}

QStringList captures(const QString& pattern, const QString& text) {
    QStringList found;
    for (const auto& match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        found << match.captured(1);
    return found;
}

/// Empty if the program knows the command and all of its options.
QString whatIsUnknownIn(const QString& line) {
    static QMap<QString, test::ShellResult> helps;
    const auto words = line.split(' ', Qt::SkipEmptyParts);
    const auto command =
        words.value(1).contains(QRegularExpression("^[a-z][a-z0-9-]+$")) ? words[1] : QString();
    const auto question = words[0] == "./dev"         ? "'" + projectFolder.filePath("dev") + "' help"
                          : words[0] == "diorama-cli" ? "diorama-cli " + command + " --help"
                                                      : QString("diorama --help");
    if (!helps.contains(question))
        helps[question] = test::runInShell(question);
    const auto& help = helps[question];
    if (!help.passed ||
        (words[0] != "diorama" && !help.output.contains(QRegularExpression(" " + command + "\\b"))))
        return command;
    for (const auto& option : captures(R"([ \[](--[a-z][a-z-]*))", line))
        if (!help.output.contains(QRegularExpression(option + "(?![a-z-])")))
            return option;
    return {};
}

/// The line at the top of the view.
QString firstLineShown(const QTextBrowser& view) {
    return view.cursorForPosition({editor::PageView::margin, 8}).block().text();
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

public:
    static void initMain() { editor::prepareApplication(); }

private Q_SLOTS:
    // A block that is marked `sh` runs from an empty folder. One that needs the reader's own files is marked
    // otherwise.
    void commandsRun_data() {
        QTest::addColumn<QString>("script");
        for (const auto& page : allPages())
            if (const auto blocks = blocksIn(manualPage(page), "sh"); !blocks.isEmpty())
                QTest::newRow(qPrintable(page)) << blocks.join('\n');
    }
    void commandsRun() {
        QFETCH(QString, script);
        const test::Scratch scratch;
        const auto result = test::runInShell(script);
        QVERIFY2(result.passed, qPrintable(result.output));
    }

    void everyOtherCommandIsSpeltRight() {
        const test::Scratch scratch;
        QCOMPARE(whatIsUnknownIn("diorama-cli list a --field x"), "--field");
        QCOMPARE(whatIsUnknownIn("diorama-cli lists a"), "lists");
        QCOMPARE(whatIsUnknownIn("./dev launch"), "launch");
        QStringList unknown;
        for (const auto& page : allPages())
            for (const auto& line :
                 captures(R"((?:^|[`\t]|\$ |&& |bin/)((?:diorama|diorama-cli|\./dev) [^`#;&\n]*))",
                          manualPage(page).remove(QRegularExpression("\ndiorama replay .*"))))
                if (const auto word = whatIsUnknownIn(line); !word.isEmpty())
                    unknown << page + ": " + word + " in " + line;
        QCOMPARE(unknown.join('\n'), "");
    }

    void everyLinkLeadsSomewhereInTheEditorToo() {
        QStringList broken, linked;
        for (const auto& page : allPages())
            for (const auto& link : captures(R"(\]\(([^):]+)\))", withoutCode(manualPage(page)))) {
                const auto target = QUrl(page).resolved(link);
                QStringList anchors{""};
                for (const auto& heading : captures("^#+ (.*)", manualPage(target.path())))
                    anchors << editor::anchorOf(heading);
                linked << target.path();
                if (!QFileInfo(":/manual/" + target.path()).isFile() || !anchors.contains(target.fragment()))
                    broken << page + ": " + link;
            }
        QCOMPARE(broken.join('\n'), "");
        for (const auto& name : QDir(projectFolder.filePath("docs")).entryList(QDir::Files))
            QVERIFY2(linked.contains("docs/" + name), qPrintable(name));
    }

    void theContentsHaveEachPageOnce() {
        QStringList listed;
        for (const auto& page : editor::manualPages())
            listed << page.path;
        listed.sort();
        auto all = allPages();
        all.sort();
        QCOMPARE(listed, all);
    }

    void helpShowsPicturesFollowsLinksAndSearches() {
        test::AnyEngine app("opensnes");
        editor::applyTheme(editor::ThemeChoice::Dark);
        app.click(app.middleOf(app.find<QAbstractButton>("tutorial")));
        auto* view = app.find<editor::PageView>("manual");
        QVERIFY(view && QTest::qWaitForWindowActive(view->window()));
        QCOMPARE(view->path(), "docs/tutorial.md");
        QCOMPARE(view->document()
                     ->resource(QTextDocument::ImageResource, QUrl("tutorial-open.png"))
                     .value<QImage>()
                     .width(),
                 editor::PageView::textWidth);
        QCOMPARE(view->horizontalScrollBar()->maximum(), 0);
        app.picture("manual", view->window());

        view->setTextCursor(view->document()->find("changes the past"));
        const auto scrolled = view->verticalScrollBar()->value();
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->cursorRect().center() - QPoint(8, 0));
        QCOMPARE(view->path(), "docs/play.md");
        QCOMPARE(firstLineShown(*view), "Changing the past");
        auto* list = app.find<QListWidget>("manual contents");
        QCOMPARE(list->currentItem()->text(), "Playing");
        auto* window = view->window()->windowHandle();
        QTest::keyClick(window, Qt::Key_Left, Qt::AltModifier);
        QTRY_COMPARE(view->path(), "docs/tutorial.md");
        QCOMPARE(view->verticalScrollBar()->value(), scrolled);

        QTest::keyClick(window, Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(app.find<QLineEdit>("manual search"), "GAMEPADS keys");
        QTest::keyClick(window, Qt::Key_Return);
        QCOMPARE(firstLineShown(*view), "Keys and gamepads");
        QVERIFY(!view->extraSelections().isEmpty());
        editor::applyTheme(editor::ThemeChoice::Light);
        app.picture("manual-search", view->window());
        QTest::keyClicks(app.find<QLineEdit>("manual search"), " zzz");
        QTest::keyClick(window, Qt::Key_Return);
        QCOMPARE(list->item(0)->text(), "No section has all of these words.");
        QCOMPARE(view->path(), "docs/play.md");

        // No table or line of code is wider than the page.
        for (const auto& page : editor::manualPages()) {
            view->showPage(page.path, {});
            QVERIFY2(view->document()->size().width() <= view->viewport()->width(), qPrintable(page.path));
        }
        QTest::keyClick(window, Qt::Key_Escape);
        QVERIFY(!view->isVisible());
    }
};

QTEST_MAIN(ManualTest)
#include "manual_test.moc"
