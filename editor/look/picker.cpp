#include "editor/look/picker.h"

#include "editor/look/theme.h"
#include "editor/look/widgets.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScreen>
#include <QTreeWidget>

namespace diorama::editor {
namespace {

class Picker : public QWidget {
public:
    Picker(QWidget* parent, const QString& prompt, std::vector<Pick> picks)
        : QWidget(parent, Qt::Popup), picks_(std::move(picks)), search_(makeSearchField(prompt)) {
        setObjectName("picker");
        setAttribute(Qt::WA_DeleteOnClose);
        setStyleProperty(this, "role", "popup");
        list_->setColumnCount(2);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setUniformRowHeights(true);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        auto* column = makeColumn(this, 8, 8);
        column->addWidget(search_);
        column->addWidget(list_);
        connect(search_, &QLineEdit::textChanged, this, &Picker::filter);
        connect(search_, &QLineEdit::returnPressed, this, &Picker::choose);
        connect(list_, &QTreeWidget::itemClicked, this, &Picker::choose);
        filter();
        resize(380, 320);
        search_->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const int step = (event->key() == Qt::Key_Down) - (event->key() == Qt::Key_Up);
        if (auto* row = list_->topLevelItem(list_->currentIndex().row() + step); row && step != 0)
            list_->setCurrentItem(row);
        else
            QWidget::keyPressEvent(event);
    }

private:
    void filter() {
        list_->clear();
        const auto words = search_->text().split(' ', Qt::SkipEmptyParts);
        for (std::size_t index = 0; index < picks_.size(); ++index) {
            const auto& pick = picks_[index];
            if (!std::ranges::all_of(words, [&](const QString& word) {
                    return pick.title.contains(word, Qt::CaseInsensitive) ||
                           pick.detail.contains(word, Qt::CaseInsensitive);
                }))
                continue;
            auto* row = new QTreeWidgetItem(list_, {pick.title, pick.detail});
            row->setIcon(0, pick.icon);
            row->setForeground(1, theme().faintText);
            row->setData(0, Qt::UserRole, static_cast<int>(index));
        }
        if (list_->topLevelItemCount() == 0)
            (new QTreeWidgetItem(list_, {"Nothing matches"}))->setFlags(Qt::NoItemFlags);
        else
            list_->setCurrentItem(list_->topLevelItem(0));
    }

    void choose() {
        if (!list_->currentItem())
            return;
        const auto run = picks_[list_->currentItem()->data(0, Qt::UserRole).toInt()].run;
        close();
        // Later, because it may open a dialog, whose event loop would delete this under us.
        QMetaObject::invokeMethod(parent(), run, Qt::QueuedConnection);
    }

    std::vector<Pick> picks_;
    QLineEdit* search_;
    QTreeWidget* list_ = new QTreeWidget;
};

} // namespace

void showPicker(QWidget* parent, const QPoint& top, const QString& prompt, std::vector<Pick> picks) {
    auto* picker = new Picker(parent, prompt, std::move(picks));
    const auto screen = parent->screen()->availableGeometry();
    picker->move(
        std::max(std::min(top.x() - picker->width() / 2, screen.right() - picker->width()), screen.left()),
        std::max(std::min(top.y(), screen.bottom() - picker->height()), screen.top()));
    picker->show();
}

} // namespace diorama::editor
