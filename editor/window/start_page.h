#pragma once

#include "core/engine.h"

#include <QWidget>

namespace diorama::editor {

class Commands;

class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(Engines engines, const Commands& commands);

Q_SIGNALS:
    void starterChosen(const Engine* engine);
    void recentChosen(const QStringList& paths);
};

} // namespace diorama::editor
