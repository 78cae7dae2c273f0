#pragma once

#include "editor/model/open_level.h"

#include <QProcess>
#include <QStringDecoder>
#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace diorama::editor {

/// What the last export wrote, and what the user's command printed after it.
class OutputPanel : public QWidget {
public:
    explicit OutputPanel(OpenLevel& open);
    ~OutputPanel() override;

    /// Clears what was there.
    void begin(const QString& headline);
    void say(const QString& line);
    /// Stops the command before it, if that still runs.
    void run(const QString& line, const QString& folder, const QString& exportFolder);

private:
    void stop();
    void setStatus(const QString& text, bool isRunning);

    OpenLevel& open_;
    QPlainTextEdit* text_;
    QLabel* status_;
    QPushButton* stop_;
    QProcess* process_ = nullptr;
    QStringDecoder decoder_{QStringDecoder::System};
};

} // namespace diorama::editor
