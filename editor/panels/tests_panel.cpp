#include "editor/panels/tests_panel.h"

#include "core/base/folders.h"
#include "core/level/values.h"
#include "editor/look/icons.h"
#include "editor/look/picker.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/window/commands.h"

#include <QHeaderView>
#include <QInputDialog>
#include <QPushButton>
#include <QTreeWidget>

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace diorama::editor {
namespace {

using State = BehaviourTests::State;
using Subject = Expectation::Subject;
using Test = Expectation::Test;
using When = Expectation::When;

constexpr int testRole = Qt::UserRole;
constexpr int diagnosticRole = Qt::UserRole + 1;

QIcon iconOf(State state) {
    return state == State::Passed ? icon("check-circle", &Theme::playing)
           : state == State::Failed
               ? severityIcon(Severity::Error)
               : icon(state == State::Running ? "three-dots" : "circle", &Theme::faintText);
}

QString verdictOf(const BehaviourTests::Test& test) {
    if (test.state == State::Failed)
        return test.result.badFrame ? QString("Failed in frame %1").arg(*test.result.badFrame)
                                    : "Could not run";
    return test.state == State::Passed ? "Passed" : test.state == State::Running ? "Running…" : "Not run";
}

struct Offer {
    QString title;
    Expectation expectation;
    /// Otherwise its box is yet to be drawn.
    bool isComplete = false;
};

std::vector<Offer> offersForSelection(const OpenLevel& open, const Moment& moment) {
    const auto* placement = open.selection().size() == 1 ? open.find(open.selection().front()) : nullptr;
    const auto& objects = moment.frame.objects;
    const auto live = placement ? std::ranges::find(objects, placement->id, &LiveObject::placement)
                                : std::ranges::find(objects, open.liveSelection(), &LiveObject::id);
    if (!placement && !open.liveSelection())
        return {};
    const auto name =
        "this " + (placement ? open.titleOf(placement->type) : open.titleOf(open.inspectedType()));
    const auto at = QString("At frame %1, %2").arg(moment.number).arg(name);
    std::vector<Offer> offers;
    const auto offer = [&](const QString& title, When when, Test test, std::string field = {},
                           std::string value = {}) {
        offers.push_back(
            {title,
             {.when = when,
              .frame = moment.number,
              .object = placement ? static_cast<ObjectId>(placement - open.level().placements.data())
                                  : *open.liveSelection(),
              .test = test,
              .field = std::move(field),
              .value = std::move(value),
              .subject = placement ? Subject::Placement : Subject::Object},
             test != Test::Inside});
    };
    offer(QString("By frame %1, %2 is dead").arg(moment.number).arg(name), When::By, Test::Dead);
    offer(at + " is alive", When::At, Test::Alive);
    offer(sentence(name.toStdString()) + " never leaves a box…", When::Always, Test::Inside);
    offer(QString("By frame %1, %2 reaches a box…").arg(moment.number).arg(name), When::By, Test::Inside);
    if (live == objects.end())
        return offers;
    // As a box, because a trace's x need not be in the level's units.
    offer(at + " is just here", When::At, Test::Inside);
    offers.back().expectation.box = {glm::floor(live->position), glm::ceil(live->position)};
    offers.back().isComplete = true;
    if (!live->state.empty())
        offer(at + " is in " + toQt(live->state), When::At, Test::Equal, "state.name", live->state);
    for (const auto& field :
         moment.watched == live->id ? std::span(moment.watchedFields) : std::span<const Field>())
        if (field.value != Value() && std::ranges::count(axisFields, field.name) == 0)
            offer(QString("%1 has %2 = %3").arg(at, toQt(field.name), toQt(typedText(field.value))), When::At,
                  Test::Equal, field.name, typedText(field.value));
    return offers;
}

} // namespace

TestsPanel::TestsPanel(OpenLevel& open, Commands& commands)
    : open_(open), rows_(new QTreeWidget),
      placeholder_(
          makePlaceholder("No tests yet. Play, pause, select an object, and say what you expect of it.")),
      summary_(makeLabel("", "faint")), cancel_(new QPushButton("Cancel")) {
    setStyleProperty(this, "role", "panel");
    rows_->setObjectName("tests");
    rows_->setAccessibleName("Behaviour tests");
    rows_->setColumnCount(2);
    rows_->setHeaderHidden(true);
    rows_->setRootIsDecorated(false);
    rows_->setExpandsOnDoubleClick(false);
    rows_->setUniformRowHeights(true);
    rows_->header()->setStretchLastSection(false);
    rows_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    rows_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    summary_->setObjectName("tests summary");
    auto* line = new QHBoxLayout;
    line->setContentsMargins(4, 2, 8, 2);
    for (const auto& [id, title] :
         {std::pair("runTests", " Run All"), {"recordTest", " Record"}, {"expect", " Expect…"}}) {
        auto* button = new QToolButton;
        commands[id]->setIconText(title);
        button->setDefaultAction(commands[id]);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setProperty("small", true);
        line->addWidget(button);
        line->addSpacing(8);
    }
    line->addStretch();
    line->addWidget(summary_);
    line->addWidget(cancel_);
    auto* column = makeColumn(this);
    column->addLayout(line);
    column->addWidget(rows_, 1);
    column->addWidget(placeholder_, 1);
    connect(&tests_, &BehaviourTests::changed, this, &TestsPanel::refresh);
    connect(cancel_, &QPushButton::clicked, &tests_, &BehaviourTests::cancel);
    connect(rows_, &QTreeWidget::itemClicked, this, &TestsPanel::goTo);
    connect(rows_, &QTreeWidget::itemActivated, this, &TestsPanel::goTo);
    connect(&open, &OpenLevel::filesChanged, this, [this] {
        if (isVisible())
            refresh();
    });
    connect(&open, &OpenLevel::boxDrawn, this, [this](const Bounds& box) {
        if (auto expectation = std::exchange(unboxed_, std::nullopt)) {
            expectation->box = box;
            QMetaObject::invokeMethod(this, [=, this] { expect(*expectation); }, Qt::QueuedConnection);
        }
    });
    refresh();
}

void TestsPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    tests_.find();
}

void TestsPanel::refresh() {
    rows_->clear();
    const auto& all = tests_.all();
    for (int index = 0; const auto& test : all) {
        auto* row =
            new QTreeWidgetItem(rows_, {sentence(toQt(stemOf(test.file)).replace('-', ' ').toStdString()),
                                        verdictOf(test) + "  "});
        row->setIcon(0, iconOf(test.state));
        row->setData(0, testRole, index);
        row->setToolTip(0, "Click to open its run, and its file");
        const auto diagnostics =
            test.state == State::Failed ? std::span(test.diagnostics.all()) : std::span<const Diagnostic>();
        for (int at = 0;
             const auto& diagnostic : diagnostics.first(std::min<std::size_t>(diagnostics.size(), 20))) {
            auto* detail = new QTreeWidgetItem(
                row, {sentence(diagnostic.message), placeOf(diagnostic.span, *test.files) + "  "});
            detail->setToolTip(0, "<p>" + detail->text(0).toHtmlEscaped());
            detail->setData(0, testRole, index);
            detail->setData(0, diagnosticRole, at++);
        }
        if (test.file == current_)
            rows_->setCurrentItem(row);
        ++index;
    }
    rows_->expandAll();
    const auto count = [&](State state) {
        return std::ranges::count(all, state, &BehaviourTests::Test::state);
    };
    const bool isOld = std::ranges::any_of(
        all, [this](const auto& test) { return test.files && test.files != open_.files(); });
    summary_->setText(count(State::Passed) + count(State::Failed) == 0
                          ? QString()
                          : QString("%1 passed, %2 failed%3")
                                .arg(count(State::Passed))
                                .arg(count(State::Failed))
                                .arg(isOld ? ", before your last edit" : ""));
    cancel_->setVisible(tests_.isRunning());
    rows_->setVisible(!all.empty());
    placeholder_->setVisible(all.empty());
}

void TestsPanel::goTo(const QTreeWidgetItem* row) {
    const auto test = tests_.all()[row->data(0, testRole).toInt()];
    const auto detail = row->data(0, diagnosticRole);
    current_ = test.file;
    const auto& all = test.diagnostics.all();
    const auto first = std::ranges::find(all, Severity::Error, &Diagnostic::severity);
    const auto span = detail.isValid() ? all[detail.toInt()].span : first != all.end() ? first->span : Span();
    if (test.state != State::Failed || test.result.badFrame)
        tests_.openRun(test);
    Q_EMIT open_.sourceRequested(span.file && open_.isCurrent(span, test.files) ? span : Span{test.file});
}

bool TestsPanel::record() {
    open_.preview().setPaused(true);
    const auto name = QInputDialog::getText(this, "Record a Test", "What does this play show?",
                                            QLineEdit::Normal, "New test");
    if (name.trimmed().isEmpty() || !open_.preview().moment())
        return false;
    current_ = tests_.record(name);
    refresh();
    return static_cast<bool>(current_);
}

void TestsPanel::expect(const Expectation& expectation) {
    if (tests_.isOfThisRun(current_) || record())
        tests_.expect(current_, expectation);
}

void TestsPanel::chooseExpectation(const QPoint& top) {
    open_.preview().setPaused(true);
    const auto moment = open_.preview().moment();
    if (!moment)
        return;
    std::vector<Pick> picks;
    for (const auto& offer : offersForSelection(open_, *moment))
        picks.push_back({.title = offer.title, .run = [=, this] {
                             if (offer.isComplete)
                                 return expect(offer.expectation);
                             unboxed_ = offer.expectation;
                             Q_EMIT open_.noted("Drag out the box in the viewport");
                             Q_EMIT open_.boxRequested();
                         }});
    picks.insert(picks.begin() + std::min<std::ptrdiff_t>(std::ssize(picks), 4),
                 {.title = "The pool stays under…", .run = [=, this] {
                      bool isGiven = false;
                      const int used = static_cast<int>(moment->frame.objects.size());
                      const int limit = QInputDialog::getInt(
                          this, "Expect", QString("%1 objects are alive now. Always fewer than:").arg(used),
                          (used / 10 + 2) * 10, 1, 1'000'000, 1, &isGiven);
                      if (isGiven)
                          expect({.when = When::Always,
                                  .test = Test::Less,
                                  .value = std::to_string(limit),
                                  .subject = Subject::Pool});
                  }});
    showPicker(this, top, picks.size() == 1 ? "Select an object to expect more" : "Expect that…",
               std::move(picks));
}

} // namespace diorama::editor
