#pragma once

#include <QWidget>

#include <vector>

class QLineEdit;
class QListWidget;
class QToolButton;

namespace diorama::editor {

class PageView;

/// The manual, with its contents and a search. It needs no network and no file.
class ManualWindow : public QWidget {
public:
    /// Raises the owner's one manual. `page` is a name in `docs/`; if there is none such, it shows the
    /// editor's.
    static void showPage(QWidget* owner, const QString& page);

private:
    struct Visit {
        QString path;
        int scrolled = 0;
    };

    explicit ManualWindow(QWidget* owner);

    void follow(const QUrl& link);
    void visit(const QString& path, const QString& anchor);
    void goBy(int steps);
    void fillList();
    void showWhereWeAre();

    PageView* view_;
    QLineEdit* search_;
    QListWidget* list_;
    QToolButton* back_;
    QToolButton* forward_;
    std::vector<Visit> visits_;
    int current_ = -1;
};

} // namespace diorama::editor
