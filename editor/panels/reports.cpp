#include "editor/panels/reports.h"

#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"

#include <QHeaderView>
#include <QTreeWidget>

namespace diorama::editor {
namespace {

constexpr std::size_t mostRows = 500;
constexpr int problemRole = Qt::UserRole;
constexpr int noteRole = Qt::UserRole + 1;

QWidget* makeFixButton(OpenLevel& open, PlacementId id, const Fix& fix) {
    auto* button = new QToolButton;
    button->setObjectName("fix");
    button->setText(sentence(fix.title).replace('&', "&&") + "  ");
    button->setToolTip(plainTip("Mends this " + open.titleOf(open.find(id)->type) + ". It can be undone."));
    setStyleProperty(button, "role", "link");
    // Later, because the list is made anew. A problem of older files may be another object's by now.
    QObject::connect(
        button, &QToolButton::clicked, &open,
        [&open, id, fix] {
            if (open.preview().isUpToDate())
                applyFix(open, id, fix);
        },
        Qt::QueuedConnection);
    return button;
}

} // namespace

ReportList::ReportList(const QString& name, const QString& emptyText)
    : rows_(new QTreeWidget), placeholder_(makePlaceholder(emptyText)) {
    setStyleProperty(this, "role", "panel");
    rows_->setObjectName(name.toLower());
    rows_->setAccessibleName(name);
    rows_->setColumnCount(3);
    rows_->setHeaderHidden(true);
    rows_->setRootIsDecorated(false);
    rows_->setUniformRowHeights(true);
    rows_->header()->setStretchLastSection(false);
    rows_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    rows_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* column = makeColumn(this);
    column->addWidget(rows_);
    column->addWidget(placeholder_);
    showIfFilled();
}

void ReportList::showIfFilled() {
    rows_->setVisible(rows_->topLevelItemCount() != 0);
    placeholder_->setVisible(rows_->topLevelItemCount() == 0);
}

ProblemsPanel::ProblemsPanel(OpenLevel& open)
    : ReportList("Problems", "No problems. The level and its scripts are checked as you edit."), open_(open) {
    connect(&open, &OpenLevel::problemsChanged, this, &ProblemsPanel::refresh);
    connect(&rows(), &QTreeWidget::itemClicked, this, &ProblemsPanel::goTo);
    connect(&rows(), &QTreeWidget::itemActivated, this, &ProblemsPanel::goTo);
    refresh();
}

void ProblemsPanel::refresh() {
    rows().clear();
    const auto& problems = open_.problems();
    std::map<std::string, QTreeWidgetItem*> firstWithMessage;
    for (std::size_t index = 0; index < std::min(problems.size(), mostRows); ++index) {
        const auto& [diagnostic, files] = problems[index];
        const auto addRow = [&](QTreeWidgetItem* parent, const QString& text, const QString& object,
                                Span span) {
            auto* row = new QTreeWidgetItem(parent, {text, object, placeOf(span, *files) + "  "});
            row->setToolTip(0, "<p>" + text.toHtmlEscaped());
            row->setData(0, problemRole, static_cast<int>(index));
            return row;
        };
        const auto* placement = diagnostic.placement ? open_.find(*diagnostic.placement) : nullptr;
        auto& first = firstWithMessage[diagnostic.message];
        auto* row = addRow(first ? first : rows().invisibleRootItem(), sentence(diagnostic.message),
                           placement && !diagnostic.fix ? open_.titleOf(placement->type) + "  " : "",
                           diagnostic.span);
        row->setIcon(0, severityIcon(diagnostic.severity));
        first = first ? first : row;
        if (diagnostic.fix && placement)
            rows().setItemWidget(row, 1, makeFixButton(open_, placement->id, *diagnostic.fix));
        for (std::size_t note = 0; note < diagnostic.notes.size(); ++note)
            addRow(row, sentence(diagnostic.notes[note].message), "", diagnostic.notes[note].span)
                ->setData(0, noteRole, static_cast<int>(note));
    }
    if (problems.size() > mostRows)
        new QTreeWidgetItem(&rows(), {QString("And %1 more").arg(problems.size() - mostRows)});
    rows().setRootIsDecorated(std::ranges::any_of(
        firstWithMessage, [](const auto& entry) { return entry.second->childCount() != 0; }));
    showIfFilled();
}

void ProblemsPanel::goTo(const QTreeWidgetItem* row) {
    if (!row->data(0, problemRole).isValid())
        return;
    const auto diagnostic = open_.problems()[row->data(0, problemRole).toInt()].diagnostic;
    if (const auto note = row->data(0, noteRole); note.isValid()) {
        Q_EMIT open_.sourceRequested(diagnostic.notes[note.toInt()].span);
    } else if (diagnostic.placement) {
        open_.select({*diagnostic.placement});
        Q_EMIT open_.framingRequested();
        Q_EMIT open_.fieldRequested(toQt(diagnostic.field));
    } else {
        Q_EMIT open_.sourceRequested(diagnostic.span);
    }
}

void ProblemsPanel::goToNext() {
    const int count = rows().topLevelItemCount();
    if (count == 0)
        return;
    auto* row = rows().topLevelItem((rows().indexOfTopLevelItem(rows().currentItem()) + 1) % count);
    rows().setCurrentItem(row);
    goTo(row);
}

} // namespace diorama::editor
