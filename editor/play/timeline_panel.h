#pragma once

#include "editor/model/open_level.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace diorama::editor {

class Commands;
class TimeStrip;

/// A run from its first frame to its last, and the ways to move through it.
class TimelinePanel : public QWidget {
public:
    TimelinePanel(OpenLevel& open, Commands& commands);

private:
    QWidget* makeControls(Commands& commands);
    void refresh();

    OpenLevel& open_;
    TimeStrip* strip_;
    QLabel* placeholder_;
    QLabel* position_;
    QComboBox* speed_;
    QList<QWidget*> zoomButtons_;
};

} // namespace diorama::editor
