#include "editor/play/events_panel.h"

#include "core/play/hindsight.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/play/captions.h"

#include <QAbstractTableModel>
#include <QCheckBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QSettings>
#include <QTreeView>

#include <algorithm>
#include <tuple>

namespace diorama::editor {
namespace {

constexpr std::size_t mostRows = 500;
/// An event that comes again within this many rows is counted there, and gets no row of its own.
constexpr std::size_t foldingRows = 4;

struct Row {
    /// The first of its kind.
    LoggedEvent logged;
    std::uint32_t lastFrame = 0;
    int count = 1;

    bool operator==(const Row& other) const {
        return logged.frame == other.logged.frame && logged.event.text == other.logged.event.text &&
               logged.files == other.logged.files && lastFrame == other.lastFrame && count == other.count;
    }
};

template <class IsWanted>
std::vector<Row> rowsUpTo(const Moment& moment, IsWanted isWanted) {
    const auto& events = moment.hindsight->events;
    std::vector<Row> rows;
    for (auto index = events.countUpTo(moment.number); index-- > 0 && rows.size() < mostRows;) {
        const auto& logged = events[index];
        if (!isWanted(logged.event.kind))
            continue;
        const auto recent = std::span(rows).last(std::min(rows.size(), foldingRows));
        const auto same = std::ranges::find_if(recent, [&](const Row& row) {
            const auto keyOf = [](const Event& event) {
                return std::tie(event.text, event.span, event.from, event.to);
            };
            return keyOf(row.logged.event) == keyOf(logged.event);
        });
        if (same == recent.end()) {
            rows.push_back({logged, logged.frame});
        } else {
            same->logged.frame = logged.frame;
            ++same->count;
        }
    }
    std::ranges::reverse(rows);
    return rows;
}

} // namespace

class EventsPanel::Rows : public QAbstractTableModel {
public:
    explicit Rows(EventsPanel* panel) : QAbstractTableModel(panel), panel_(*panel) {}

    const std::vector<Row>& all() const { return rows_; }
    void replace(std::vector<Row> rows) {
        beginResetModel();
        rows_ = std::move(rows);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    int columnCount(const QModelIndex&) const override { return 3; }
    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::ToolTipRole)
            return "A click shows its line, and a double click goes to its frame";
        if (role != Qt::DisplayRole)
            return {};
        const auto& [logged, lastFrame, count] = rows_.at(index.row());
        if (index.column() == 0)
            return captionOf(panel_.open_, *panel_.moment_, logged) +
                   (count == 1 ? "" : QString("  ×%1").arg(count));
        if (index.column() == 2)
            return placeOf(logged.event.span, *logged.files);
        return lastFrame == logged.frame ? QString("frame %1").arg(lastFrame)
                                         : QString("frames %1 to %2").arg(logged.frame).arg(lastFrame);
    }

private:
    const EventsPanel& panel_;
    std::vector<Row> rows_;
};

EventsPanel::EventsPanel(OpenLevel& open)
    : open_(open), rows_(new Rows(this)), view_(new QTreeView),
      placeholder_(makePlaceholder("Sounds, hits and messages are listed here in play.")) {
    setStyleProperty(this, "role", "panel");
    view_->setObjectName("events");
    view_->setAccessibleName("Events");
    view_->setModel(rows_);
    view_->setHeaderHidden(true);
    view_->setRootIsDecorated(false);
    view_->setUniformRowHeights(true);
    view_->header()->setStretchLastSection(false);
    view_->header()->setDefaultSectionSize(fontMetrics().horizontalAdvance("frames 00000 to 00000") + 16);
    view_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins({});
    line->addWidget(view_, 1);
    line->addWidget(placeholder_, 1);
    line->addWidget(makeFilters());

    pacing_.setSingleShot(true);
    pacing_.setInterval(100);
    connect(&pacing_, &QTimer::timeout, this, &EventsPanel::refresh);
    connect(&open.preview(), &Preview::momentChanged, this, [this] {
        if (const auto& moment = open_.preview().moment())
            moment_ = moment;
        if (isVisible() && !pacing_.isActive())
            pacing_.start();
    });
    connect(view_, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        const auto logged = rows_->all().at(index.row()).logged;
        if (!open_.isCurrent(logged.event.span, logged.files))
            Q_EMIT open_.noted("That script has been edited since, so the line may have moved");
        if (logged.event.span.file)
            Q_EMIT open_.sourceRequested(logged.event.span);
    });
    connect(view_, &QTreeView::activated, this, [this](const QModelIndex& index) {
        open_.preview().seek(rows_->all().at(index.row()).lastFrame);
    });
    refresh();
}

QWidget* EventsPanel::makeFilters() {
    using enum Event::Kind;
    auto* box = new QWidget;
    auto* column = makeColumn(box, 8, 4);
    for (const auto& [kind, title] :
         {std::pair(Note, "Calls"), {Hit, "Hits"}, {Message, "Messages"}, {Contact, "Contacts"}}) {
        auto* filter = filters_.at(static_cast<std::size_t>(kind)) = new QCheckBox(title);
        const auto setting = QString("events/") + title;
        filter->setObjectName(setting);
        filter->setChecked(QSettings().value(setting, kind != Contact).toBool());
        connect(filter, &QCheckBox::toggled, this, [=, this](bool isChecked) {
            QSettings().setValue(setting, isChecked);
            refresh();
        });
        column->addWidget(filter);
    }
    column->addStretch();
    return box;
}

void EventsPanel::showEvent(QShowEvent*) {
    refresh();
}

void EventsPanel::refresh() {
    const auto isWanted = [this](Event::Kind kind) {
        return filters_.at(static_cast<std::size_t>(kind))->isChecked();
    };
    auto rows = moment_ ? rowsUpTo(*moment_, isWanted) : std::vector<Row>();
    placeholder_->setVisible(rows.empty());
    view_->setVisible(!rows.empty());
    if (rows == rows_->all())
        return;
    const auto* bar = view_->verticalScrollBar();
    const bool follows = bar->value() == bar->maximum();
    const int scroll = bar->value();
    rows_->replace(std::move(rows));
    view_->scrollToBottom();
    if (!follows)
        view_->verticalScrollBar()->setValue(scroll);
}

} // namespace diorama::editor
