#include "editor/script/state_panel.h"

#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/script/background.h"
#include "editor/script/graph_view.h"
#include "editor/script/present_span.h"

#include <algorithm>
#include <span>

namespace diorama::editor {

StatePanel::StatePanel(OpenLevel& open)
    : open_(open), header_(new QWidget), title_(makeParagraph("", "")), note_(makeParagraph("")),
      placeholder_(makePlaceholder("")) {
    view_ = new GraphView([this](Span span) {
        if (span.file && open_.files()->read(span.file))
            Q_EMIT open_.sourceRequested(presentSpan(span, *files_, *open_.files()));
        else
            Q_EMIT open_.noted("This is the game's own, and has no source to show.");
    });
    auto* fit = makeIconButton("arrows-angle-expand", "Show the whole graph");
    fit->setFixedSize(24, 24);
    fit->setIconSize({14, 14});
    connect(fit, &QToolButton::clicked, view_, &GraphView::fit);
    auto* row = new QHBoxLayout(header_);
    row->setContentsMargins(8, 0, 4, 0);
    row->addWidget(title_, 1);
    row->addWidget(fit);
    note_->setObjectName("graphNote");
    note_->setContentsMargins(8, 4, 8, 4);
    placeholder_->setObjectName("noGraph");
    auto* column = makeColumn(this);
    column->addWidget(header_);
    column->addWidget(view_, 1);
    column->addWidget(note_);
    column->addWidget(placeholder_, 1);

    connect(&open, &OpenLevel::selectionChanged, this, &StatePanel::refresh);
    connect(&open.preview(), &Preview::analysisChanged, this, &StatePanel::refresh);
    connect(&open.preview(), &Preview::momentChanged, this, &StatePanel::lightUp);
    present("", {}, nullptr);
}

void StatePanel::showEvent(QShowEvent*) {
    refresh();
}

std::string StatePanel::chosenType() const {
    if (const auto& moment = open_.preview().moment(); moment && open_.liveSelection()) {
        const auto live = std::ranges::find(moment->frame.objects, *open_.liveSelection(), &LiveObject::id);
        if (live != moment->frame.objects.end() && open_.findType(live->type))
            return live->type;
    }
    const auto* placement = open_.selection().empty() ? nullptr : open_.find(open_.selection().front());
    return placement ? placement->type : open_.inspectedType();
}

void StatePanel::refresh() {
    if (!isVisible() || isComputing_)
        return;
    const auto key = chosenType();
    const auto* type = open_.findType(key);
    auto files = open_.preview().analysis().surveyFiles;
    if (!type || !files)
        return present(key, {}, nullptr);
    if (key == type_ && files == files_)
        return lightUp();
    isComputing_ = true;
    inBackground(
        this,
        [&engine = open_.workspace().engine(), level = open_.workspace().level(), type = *type, files] {
            return engine.stateGraph(*level, type, *files);
        },
        [=, this](std::optional<StateGraph> graph) {
            isComputing_ = false;
            present(key, graph ? std::move(*graph) : StateGraph{.note = "its states could not be read"},
                    files);
            refresh();
        });
}

void StatePanel::present(const std::string& type, StateGraph graph, SharedFiles files) {
    type_ = type;
    files_ = std::move(files);
    const bool isEmpty = graph.states.empty();
    const auto note = graph.note.empty() ? QString() : sentence(graph.note);
    title_->setText(isEmpty ? "" : open_.titleOf(type) + "  ·  " + counted(graph.states.size(), "state"));
    note_->setText(note);
    placeholder_->setText(type.empty()     ? "Select an object to see its states, and the ways between them."
                          : note.isEmpty() ? open_.titleOf(type) + " has no states to show."
                                           : note);
    header_->setVisible(!isEmpty);
    view_->setVisible(!isEmpty);
    note_->setVisible(!isEmpty && !note.isEmpty());
    placeholder_->setVisible(isEmpty);
    view_->setGraph(std::move(graph));
}

void StatePanel::lightUp() {
    std::set<std::string> states;
    const auto& moment = open_.preview().moment();
    for (const auto& live :
         moment&& isVisible() ? std::span(moment->frame.objects) : std::span<const LiveObject>()) {
        const bool isChosen = open_.liveSelection() ? live.id == open_.liveSelection()
                              : open_.selection().empty()
                                  ? live.type == type_
                                  : live.placement && open_.isSelected(*live.placement);
        if (isChosen && !live.state.empty())
            states.insert(live.state);
    }
    view_->setLit(std::move(states));
}

} // namespace diorama::editor
