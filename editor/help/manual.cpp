#include "editor/help/manual.h"

#include <QFile>
#include <QRegularExpression>

#include <algorithm>

namespace diorama::editor {
namespace {

struct Section {
    QString heading;
    QString text;
};

std::vector<Section> sectionsOf(const QString& page) {
    std::vector<Section> sections;
    bool isInCode = false;
    for (const auto& line : page.split('\n')) {
        isInCode ^= line.startsWith("```");
        if (!isInCode && line.startsWith('#'))
            sections.push_back({line.section(' ', 1).remove('`').trimmed()});
        if (!sections.empty())
            sections.back().text += line + ' ';
    }
    return sections;
}

std::vector<ManualPage> listPages() {
    std::vector<ManualPage> pages{{"README.md", "Overview"}};
    const QRegularExpression link(R"(\[([^]]+)\]\((docs/[^)#]+\.md)\))");
    for (const auto& row :
         manualText("README.md").section("\n## Manual", 1).section("\n## ", 0, 0).split('\n')) {
        bool isDetail = false;
        for (const auto& match : link.globalMatch(row)) {
            const auto name = match.captured(1), path = match.captured(2);
            pages.push_back({path, manualText(path).section('\n', 0, 0).section(' ', 1).trimmed(),
                             isDetail ? name.front().toUpper() + name.mid(1) : QString()});
            isDetail = true;
        }
    }
    return pages;
}

} // namespace

const std::vector<ManualPage>& manualPages() {
    static const auto pages = listPages();
    return pages;
}

QString manualText(const QString& path) {
    QFile file(":/manual/" + path);
    return file.open(QFile::ReadOnly | QFile::Text) ? QString::fromUtf8(file.readAll()) : QString();
}

std::vector<ManualMatch> searchManual(const QString& words) {
    const auto wanted = words.split(' ', Qt::SkipEmptyParts);
    const auto hasAll = [&](const QString& text) {
        return std::ranges::all_of(
            wanted, [&](const auto& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    std::vector<ManualMatch> matches;
    for (const auto& page : manualPages())
        for (const auto& section : sectionsOf(manualText(page.path)))
            if (hasAll(page.title + ' ' + section.text))
                matches.push_back({page, section.heading});
    std::stable_partition(matches.begin(), matches.end(),
                          [&](const auto& match) { return hasAll(match.heading); });
    return matches;
}

QString anchorOf(const QString& heading) {
    static const QRegularExpression dropped(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.trimmed().toLower().remove(dropped).replace(' ', '-');
}

} // namespace diorama::editor
