// The pages that are built into the editor. They lie as in the project, so their links need no change.
#pragma once

#include <QString>

#include <vector>

namespace diorama::editor {

struct ManualPage {
    /// "README.md" or "docs/NAME.md".
    QString path;
    QString title;
    /// Its shorter name, if it is listed under the last page before it that has none.
    QString detail;
};

struct ManualMatch {
    ManualPage page;
    /// That of the section.
    QString heading;
};

/// The README, then the pages of its table "Manual", in order.
const std::vector<ManualPage>& manualPages();
/// Empty if there is no such page.
QString manualText(const QString& path);
/// The sections that have all of the words, in any letter case. Those with them in the heading come first.
std::vector<ManualMatch> searchManual(const QString& words);
/// What follows the `#` in a link to this heading, by GitHub's rule.
QString anchorOf(const QString& heading);

} // namespace diorama::editor
