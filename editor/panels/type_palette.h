#pragma once

#include "editor/model/open_level.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;

namespace diorama::editor {

/// The project's object types, to drag into the level or to pick and place.
class TypePalette : public QWidget {
public:
    explicit TypePalette(OpenLevel& open);

private:
    void refresh();

    OpenLevel& open_;
    QLineEdit* search_;
    QListWidget* list_;
    QLabel* placeholder_;
    std::optional<std::vector<TypeEntry>> shown_;
};

} // namespace diorama::editor
