#include "editor/help/manual_window.h"

#include "editor/help/manual.h"
#include "editor/help/page_view.h"
#include "editor/look/widgets.h"

#include <QDesktopServices>
#include <QListWidget>
#include <QScreen>
#include <QScrollBar>
#include <QShortcut>

namespace diorama::editor {
namespace {

constexpr int listWidth = 256;
constexpr int pathRole = Qt::UserRole;
constexpr int anchorRole = Qt::UserRole + 1;

QListWidgetItem* addRow(QListWidget* list, const QString& text, const QString& path, const QString& anchor) {
    auto* row = new QListWidgetItem(text, list);
    row->setData(pathRole, path);
    row->setData(anchorRole, anchor);
    row->setToolTip(text.trimmed());
    row->setSizeHint({0, text.contains('\n') ? 40 : 24});
    return row;
}

} // namespace

void ManualWindow::showPage(QWidget* owner, const QString& page) {
    auto* window = dynamic_cast<ManualWindow*>(owner->findChild<QWidget*>("manual window"));
    window = window ? window : new ManualWindow(owner);
    window->search_->clear();
    window->show();
    window->raise();
    window->activateWindow();
    const auto path = "docs/" + page + ".md";
    window->visit(manualText(path).isEmpty() ? "docs/editor.md" : path, {});
    window->view_->setFocus();
}

ManualWindow::ManualWindow(QWidget* owner)
    : QWidget(owner, Qt::Window), view_(new PageView), search_(makeSearchField("Search the manual")),
      list_(new QListWidget), back_(makeIconButton("arrow-left", "Back (Alt+Left)")),
      forward_(makeIconButton("arrow-right", "Forward (Alt+Right)")) {
    setObjectName("manual window");
    setWindowTitle("Diorama Manual");
    view_->setObjectName("manual");
    search_->setObjectName("manual search");
    list_->setObjectName("manual contents");
    list_->setFrameShape(QFrame::NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setTextElideMode(Qt::ElideRight);
    list_->setStyleSheet("QListView { padding-left: 8px; }");

    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 8, 8, 8);
    top->setSpacing(4);
    top->addWidget(back_);
    top->addWidget(forward_);
    top->addWidget(search_);
    auto* side = new QWidget;
    side->setFixedWidth(listWidth);
    auto* column = makeColumn(side);
    column->addLayout(top);
    column->addWidget(list_);
    auto* both = new QHBoxLayout(this);
    both->setContentsMargins({});
    both->setSpacing(1);
    both->addWidget(side);
    both->addWidget(view_);
    resize(QSize(listWidth + PageView::textWidth + 2 * PageView::margin + 20, 800)
               .boundedTo(screen()->availableSize()));

    const auto openRow = [this](const QListWidgetItem* row) {
        if (row && row->flags() != Qt::NoItemFlags)
            visit(row->data(pathRole).toString(), row->data(anchorRole).toString());
    };
    connect(list_, &QListWidget::currentItemChanged, this, openRow);
    connect(search_, &QLineEdit::textChanged, this, &ManualWindow::fillList);
    connect(search_, &QLineEdit::returnPressed, this,
            [this] { list_->setCurrentRow((list_->currentRow() + 1) % list_->count()); });
    connect(view_, &PageView::anchorClicked, this, &ManualWindow::follow);
    connect(back_, &QToolButton::clicked, this, [this] { goBy(-1); });
    connect(forward_, &QToolButton::clicked, this, [this] { goBy(1); });
    back_->setShortcut(QKeySequence("Alt+Left"));
    forward_->setShortcut(QKeySequence("Alt+Right"));
    new QShortcut(QKeySequence::Find, this, [this] {
        search_->setFocus();
        search_->selectAll();
    });
    new QShortcut(QKeySequence::Cancel, this, [this] { close(); });
    fillList();
}

void ManualWindow::follow(const QUrl& link) {
    if (!link.scheme().isEmpty()) {
        QDesktopServices::openUrl(link);
        return;
    }
    const auto target = QUrl(view_->path()).resolved(link);
    visit(target.path(), target.fragment());
}

void ManualWindow::visit(const QString& path, const QString& anchor) {
    if (current_ >= 0)
        visits_[current_].scrolled = view_->verticalScrollBar()->value();
    visits_.resize(++current_);
    visits_.push_back({path});
    view_->showPage(path, anchor, search_->text().split(' ', Qt::SkipEmptyParts));
    showWhereWeAre();
}

void ManualWindow::goBy(int steps) {
    visits_[current_].scrolled = view_->verticalScrollBar()->value();
    current_ += steps;
    view_->showPage(visits_[current_].path, {});
    view_->verticalScrollBar()->setValue(visits_[current_].scrolled);
    showWhereWeAre();
}

void ManualWindow::fillList() {
    const QSignalBlocker quiet(list_);
    list_->clear();
    if (search_->text().trimmed().isEmpty()) {
        for (const auto& page : manualPages())
            addRow(list_, page.detail.isEmpty() ? page.title : "     " + page.detail, page.path, {});
        showWhereWeAre();
        return;
    }
    for (const auto& [page, heading] : searchManual(search_->text()))
        addRow(list_, heading == page.title ? heading : heading + "\nin " + page.title, page.path,
               anchorOf(heading));
    if (list_->count() == 0)
        addRow(list_, "No section has all of these words.", {}, {})->setFlags(Qt::NoItemFlags);
}

void ManualWindow::showWhereWeAre() {
    back_->setEnabled(current_ > 0);
    forward_->setEnabled(current_ + 1 < std::ssize(visits_));
    if (!search_->text().trimmed().isEmpty())
        return;
    const QSignalBlocker quiet(list_);
    list_->setCurrentRow(-1);
    for (int row = 0; row < list_->count(); ++row)
        if (list_->item(row)->data(pathRole) == view_->path())
            list_->setCurrentRow(row);
}

} // namespace diorama::editor
