#pragma once

#include "core/base/progress.h"

#include <QString>

class QWidget;

namespace diorama::editor {

/// Runs `work` on a thread of its own while the window goes on painting. After half a second it shows
/// progress, with a Cancel button. False if cancelled: `work` may then go on for a while, so it must own all
/// that it touches.
bool runLongWork(QWidget* window, const QString& activity, std::function<void(const std::stop_token&)> work);
/// The same, for work that can tell how far it has come.
bool runMeasuredWork(QWidget* window, const QString& activity, std::function<void(const Progress&)> work);

/// Waits for what was cancelled and has not ended yet.
void finishLongWork();

} // namespace diorama::editor
