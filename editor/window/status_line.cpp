#include "editor/window/status_line.h"

#include "core/document/blocking.h"
#include "core/play/budget_peaks.h"
#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"

#include <QAction>
#include <QProgressBar>
#include <QTimer>

namespace diorama::editor {
namespace {

/// Shows only once the preview has been at work for half a second.
QWidget* makeProgress(Preview& preview) {
    auto* progress = new QWidget;
    progress->setObjectName("progress");
    progress->hide();
    auto* bar = new QProgressBar;
    bar->setRange(0, 0);
    bar->setFixedSize(64, 8);
    auto* cancel = makeIconButton("x-lg", "Cancel");
    auto* line = new QHBoxLayout(progress);
    line->setContentsMargins(0, 0, 0, 0);
    line->addWidget(makeLabel("Updating the preview"));
    line->addWidget(bar);
    line->addWidget(cancel);
    auto* patience = new QTimer(progress);
    patience->setSingleShot(true);
    patience->setInterval(500);
    const auto follow = [=, &preview] {
        progress->hide();
        preview.isBusy() ? patience->start() : patience->stop();
    };
    QObject::connect(patience, &QTimer::timeout, progress, &QWidget::show);
    QObject::connect(cancel, &QToolButton::clicked, &preview, &Preview::cancelWork);
    QObject::connect(&preview, &Preview::busyChanged, progress, follow);
    follow();
    return progress;
}

} // namespace

StatusLine::StatusLine(OpenLevel& open, Viewport& viewport, const ViewOptions& options, QAction* showProblems)
    : open_(open), viewport_(viewport), options_(options), hint_(makeLabel("")), position_(makeLabel("")),
      selection_(makeLabel("")), grid_(makeLabel("")), count_(makeLabel("")), problems_(new QToolButton) {
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    position_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    count_->setObjectName("count");
    count_->setToolTip("Objects placed, and the most that a level may have. In play, the pool's use.");
    problems_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    problems_->setProperty("small", true);
    problems_->setIconSize({14, 14});
    problems_->setToolTip("Show or hide the problems");
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(0, 0, 4, 0);
    line->addWidget(hint_, 1);
    line->addWidget(makeProgress(open.preview()));
    for (auto* label : {position_, selection_, grid_, count_})
        line->addWidget(label);
    line->addWidget(problems_);
    connect(problems_, &QToolButton::clicked, showProblems, &QAction::trigger);
    connect(&viewport, &Viewport::pointerChanged, this, &StatusLine::refresh);
    for (const auto change :
         {&OpenLevel::filesChanged, &OpenLevel::selectionChanged, &OpenLevel::problemsChanged})
        connect(&open, change, this, &StatusLine::refresh);
    connect(&open.preview(), &Preview::momentChanged, this, &StatusLine::showCount);
    refresh();
}

void StatusLine::showCount() {
    const auto& moment = open_.preview().moment();
    const auto used =
        moment ? static_cast<std::size_t>(poolBudget(moment->frame).used) : objectCount(open_.level());
    const auto limit = moment ? moment->frame.poolSize : open_.level().placementLimit;
    count_->setText(limit == 0 ? counted(used, "object")
                               : QString(moment ? "Pool %1 / %2" : "%1 / %2 objects").arg(used).arg(limit));
}

void StatusLine::refresh() {
    const auto unit = toQt(open_.description().unit);
    const auto point = viewport_.pointerInLevel();
    hint_->setText(viewport_.hint());
    position_->setText(
        viewport_.underMouse() ? positionText(point, open_.description().dimensions) + ' ' + unit : "");
    selection_->setText(QString("%1 selected").arg(open_.selection().size()));
    grid_->setText(QString("Grid %1 %2").arg(options_.gridSize).arg(unit));
    showCount();

    const auto& problems = open_.problems();
    const auto isError = [](const Problem& problem) {
        return problem.diagnostic.severity == Severity::Error;
    };
    const std::size_t errors = std::ranges::partition_point(problems, isError) - problems.begin();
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
