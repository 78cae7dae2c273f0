#pragma once

#include <QTextBrowser>

namespace diorama::editor {

/// One page of the manual, in the theme's colours.
class PageView : public QTextBrowser {
public:
    static constexpr int textWidth = 860;
    static constexpr int margin = 24;

    PageView();

    /// `anchor` may be empty. It marks each of the words.
    void showPage(const QString& path, const QString& anchor, const QStringList& words = {});
    const QString& path() const { return path_; }

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fill();
    void mark();

    QString path_;
    QStringList words_;
};

} // namespace diorama::editor
