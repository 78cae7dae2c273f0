#include "editor/window/status_line.h"

#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"

#include <QAction>

namespace diorama::editor {

StatusLine::StatusLine(OpenLevel& open, Viewport& viewport, const ViewOptions& options, QAction* showProblems)
    : open_(open), viewport_(viewport), options_(options), hint_(makeLabel("")), position_(makeLabel("")),
      selection_(makeLabel("")), grid_(makeLabel("")), count_(makeLabel("")), problems_(new QToolButton) {
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    position_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    count_->setToolTip("Objects placed, and the most that a level may have");
    problems_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    problems_->setProperty("small", true);
    problems_->setIconSize({14, 14});
    problems_->setToolTip("Show or hide the problems");
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(0, 0, 4, 0);
    line->addWidget(hint_, 1);
    for (auto* label : {position_, selection_, grid_, count_})
        line->addWidget(label);
    line->addWidget(problems_);
    connect(problems_, &QToolButton::clicked, showProblems, &QAction::trigger);
    connect(&viewport, &Viewport::pointerChanged, this, &StatusLine::refresh);
    for (const auto change :
         {&OpenLevel::filesChanged, &OpenLevel::selectionChanged, &OpenLevel::problemsChanged})
        connect(&open, change, this, &StatusLine::refresh);
    refresh();
}

void StatusLine::refresh() {
    const auto unit = toQt(open_.description().unit);
    const auto& level = open_.level();
    const auto point = viewport_.pointerInLevel();
    hint_->setText(viewport_.hint());
    position_->setText(
        viewport_.underMouse() ? positionText(point, open_.description().dimensions) + ' ' + unit : "");
    selection_->setText(QString("%1 selected").arg(open_.selection().size()));
    grid_->setText(QString("Grid %1 %2").arg(options_.gridSize).arg(unit));
    count_->setText(level.placementLimit == 0
                        ? counted(level.placements.size(), "object")
                        : QString("%1 / %2 objects").arg(level.placements.size()).arg(level.placementLimit));

    const auto& problems = open_.problems();
    const std::size_t errors = std::ranges::count_if(
        problems, [](const Problem& problem) { return problem.diagnostic.severity == Severity::Error; });
    QStringList counts;
    if (errors != 0)
        counts << counted(errors, "error");
    if (errors != problems.size())
        counts << counted(problems.size() - errors, "warning");
    const auto text = ' ' + (counts.isEmpty() ? "No problems" : counts.join(", "));
    if (text == problems_->text())
        return;
    problems_->setText(text);
    problems_->setIcon(problems.empty() ? icon("check-circle", &Theme::playing)
                                        : severityIcon(problems.front().diagnostic.severity));
}

} // namespace diorama::editor
