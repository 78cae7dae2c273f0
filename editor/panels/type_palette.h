#pragma once

#include "editor/model/open_level.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;

namespace diorama::editor {

class Commands;

/// The project's object types, to drag into the level or to pick and place.
class TypePalette : public QWidget {
public:
    TypePalette(OpenLevel& open, Commands& commands);

private:
    void refresh();
    void pick(const QString& key);
    void showRecent();
    QLayout* makePatterns();

    OpenLevel& open_;
    QLineEdit* search_;
    QListWidget* list_;
    QLabel* placeholder_;
    QWidget* recent_;
    std::optional<std::vector<TypeEntry>> shown_;
};

} // namespace diorama::editor
