// docs/plugins.md against the sources that it quotes and names.
#include "support/testing.h"

#include <QRegularExpression>

using namespace diorama::test;

class GuideTest : public QObject {
    Q_OBJECT

    static QString fileText(const QString& path) {
        return QString::fromStdString(contents("../" + path.toStdString()));
    }
    static QString unindented(QString text) { return text.replace(QRegularExpression("\n +"), "\n"); }

private Q_SLOTS:
    /// The first line of a block is a comment that names its file.
    void everyExcerptIsInItsFile() {
        const auto parts = unindented(fileText("docs/plugins.md")).split("```");
        QVERIFY(parts.size() > 20);
        for (qsizetype at = 1; at < parts.size(); at += 2) {
            if (parts[at].startsWith("console"))
                continue;
            const auto path = parts[at].section('\n', 1, 1).section(' ', 1);
            const auto excerpt = '\n' + parts[at].section('\n', 2);
            QVERIFY2(excerpt.size() > 1 && unindented('\n' + fileText(path)).contains(excerpt),
                     qPrintable(path + " does not have:" + excerpt));
        }
    }

    void everyFileThatItNamesExists() {
        const QRegularExpression path("`((app|core|examples|plugins)/[a-z0-9_/.]*)`");
        auto matches = path.globalMatch(fileText("docs/plugins.md"));
        QVERIFY(matches.hasNext());
        while (matches.hasNext()) {
            const auto named = matches.next().captured(1);
            QVERIFY2(QFileInfo::exists("../" + named), qPrintable(named));
        }
    }
};

QTEST_APPLESS_MAIN(GuideTest)
#include "guide_test.moc"
