#include "editor/play/timeline_panel.h"

#include "editor/look/widgets.h"
#include "editor/play/captions.h"
#include "editor/play/time_strip.h"
#include "editor/window/commands.h"

#include <QComboBox>

#include <algorithm>
#include <utility>

namespace diorama::editor {
namespace {

QToolButton* buttonFor(QAction* action, bool hasText) {
    auto* button = new QToolButton;
    if (hasText)
        action->setIconText(' ' + action->text().remove('&'));
    button->setDefaultAction(action);
    button->setObjectName("timeline " + action->objectName());
    button->setAccessibleName(action->text().remove('&'));
    button->setIconSize({16, 16});
    button->setFocusPolicy(Qt::NoFocus);
    button->setToolButtonStyle(hasText ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
    return button;
}

} // namespace

TimelinePanel::TimelinePanel(OpenLevel& open, Commands& commands)
    : open_(open), strip_(new TimeStrip(open)),
      placeholder_(makePlaceholder("Play the level, and its run is laid out here. Go back to any frame, "
                                   "change something, and see what would have happened.")),
      position_(makeLabel("", "faint")), speed_(new QComboBox) {
    setStyleProperty(this, "role", "panel");
    placeholder_->setMinimumHeight(strip_->minimumHeight());
    auto* column = makeColumn(this);
    column->addWidget(makeControls(commands));
    column->addWidget(strip_, 1);
    column->addWidget(placeholder_, 1);
    for (const auto change : {&Preview::momentChanged, &Preview::modeChanged})
        connect(&open.preview(), change, this, &TimelinePanel::refresh);
    refresh();
}

QWidget* TimelinePanel::makeControls(Commands& commands) {
    auto* bar = new QWidget;
    auto* line = new QHBoxLayout(bar);
    line->setContentsMargins(4, 4, 8, 0);
    line->setSpacing(4);
    for (const auto* id : {"stepBack", "pause", "step"})
        line->addWidget(buttonFor(commands[id], false));
    for (const auto* id : {"replay", "takeOver"})
        line->addWidget(buttonFor(commands[id], true));

    for (const double speed : playSpeeds)
        speed_->addItem(speedText(speed));
    speed_->setObjectName("speed");
    speed_->setAccessibleName("Speed");
    speed_->setToolTip("Speed");
    speed_->setFocusPolicy(Qt::TabFocus);
    connect(speed_, &QComboBox::activated, this,
            [this](int index) { open_.preview().setSpeed(playSpeeds.at(index)); });
    line->addWidget(speed_);

    // Its text changes at every frame, which must not lay the window out again.
    position_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    position_->setObjectName("position");
    position_->setIndent(8);
    line->addWidget(position_, 1);

    const auto addZoom = [&](const QString& icon, const QString& purpose, const std::function<void()>& zoom) {
        auto* button = makeIconButton(icon, purpose);
        button->setObjectName("timeline " + icon);
        connect(button, &QToolButton::clicked, this, zoom);
        line->addWidget(button);
        zoomButtons_ << button;
    };
    addZoom("zoom-out", "Zoom out", [this] { strip_->zoomBy(0.5); });
    addZoom("zoom-in", "Zoom in", [this] { strip_->zoomBy(2); });
    addZoom("arrows-angle-expand", "Show the whole run", [this] { strip_->showAll(); });
    return bar;
}

void TimelinePanel::refresh() {
    const auto& preview = open_.preview();
    const auto& moment = preview.moment();
    if (const auto found = std::ranges::find(playSpeeds, preview.speed()); found != playSpeeds.end())
        speed_->setCurrentIndex(static_cast<int>(found - playSpeeds.begin()));
    if (strip_->isVisibleTo(this) != (moment != nullptr) || strip_->isHidden() == placeholder_->isHidden()) {
        // Never both at once, or the panel would grow.
        strip_->hide();
        placeholder_->hide();
        (moment ? static_cast<QWidget*>(strip_) : placeholder_)->show();
    }
    for (auto* button : std::as_const(zoomButtons_))
        button->setEnabled(moment != nullptr);
    if (!moment)
        return position_->clear();
    auto text = QString("%1   frame %2 of %3")
                    .arg(clockText(moment->number / open_.description().framesPerSecond))
                    .arg(moment->number)
                    .arg(moment->length);
    if (const auto& hindsight = *moment->hindsight; hindsight.ending != Stop::EndOfFrame)
        text +=
            QString(hindsight.ending == Stop::Fault ? ", with a fault in frame %1" : ", ending in frame %1")
                .arg(hindsight.known);
    position_->setText(text);
}

} // namespace diorama::editor
