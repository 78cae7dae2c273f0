#pragma once

#include "editor/model/open_level.h"

#include <QWidget>

class QComboBox;

namespace diorama::editor {

class Commands;

/// The tiles to paint with, and the collision that each makes.
class TilePanel : public QWidget {
public:
    TilePanel(OpenLevel& open, Commands& commands);

private:
    void refresh();
    void setSurface(int surface);

    OpenLevel& open_;
    QComboBox* layers_;
    QComboBox* surfaces_;
    QWidget* atlas_;
};

bool hasTilesToPaint(const OpenLevel& open);

} // namespace diorama::editor
