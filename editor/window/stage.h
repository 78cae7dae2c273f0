#pragma once

#include "editor/viewport/viewport.h"

#include <QTimer>

class QLabel;

namespace diorama::editor {

/// The window's middle: the viewport, the first hints and the level's selectors above it, and passing notes
/// over it.
class Stage : public QWidget {
public:
    Stage(OpenLevel& open, const ViewOptions& options);
    Viewport& viewport() const { return *viewport_; }

private:
    QWidget* makeHints();
    QWidget* makeSelectors(OpenLevel& open);
    QWidget* makePrompt(OpenLevel& open);
    void showNote(const QString& text, bool isError);

    Viewport* viewport_;
    QLabel* note_;
    QTimer noteTimer_;
};

} // namespace diorama::editor
