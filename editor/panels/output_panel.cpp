#include "editor/panels/output_panel.h"

#include "core/base/system/process.h"
#include "core/base/system/shell.h"
#include "editor/look/theme.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>

#include <utility>

namespace diorama::editor {

OutputPanel::OutputPanel(OpenLevel& open)
    : open_(open), text_(new QPlainTextEdit), status_(makeLabel("", "faint")),
      stop_(new QPushButton("Stop")) {
    constexpr int mostLines = 10000;
    setStyleProperty(this, "role", "panel");
    text_->setObjectName("output");
    text_->setAccessibleName("Output");
    text_->setReadOnly(true);
    text_->setFont(codeFont());
    text_->setMaximumBlockCount(mostLines);
    text_->setPlaceholderText(
        "What an export writes, and what your build or emulator prints, is listed here.");
    stop_->setObjectName("stop command");
    auto* line = new QHBoxLayout;
    line->setContentsMargins(8, 2, 4, 2);
    line->addWidget(status_, 1);
    line->addWidget(stop_);
    for (const auto& [title, id] :
         {std::pair("Export and Run", "exportAndRun"), {"Settings…", "exportSettings"}}) {
        auto* button = new QPushButton(title);
        connect(button, &QPushButton::clicked, &open,
                [&open, command = id] { Q_EMIT open.commandRequested(command); });
        line->addWidget(button);
    }
    auto* column = makeColumn(this);
    column->addWidget(text_, 1);
    column->addLayout(line);
    connect(stop_, &QPushButton::clicked, this, [this] {
        stop();
        setStatus("The command was stopped", false);
    });
    setStatus("", false);
}

OutputPanel::~OutputPanel() {
    stop();
}

void OutputPanel::begin(const QString& headline) {
    text_->setPlainText(headline);
}

void OutputPanel::say(const QString& line) {
    text_->appendPlainText(line);
}

void OutputPanel::setStatus(const QString& text, bool isRunning) {
    status_->setText(text);
    stop_->setVisible(isRunning);
}

void OutputPanel::stop() {
    auto* process = std::exchange(process_, nullptr);
    if (!process)
        return;
    process->disconnect(this);
    stopProcessTree(process->processId());
    process->kill();
    process->waitForFinished(200);
    process->deleteLater();
}

void OutputPanel::run(const QString& line, const QString& folder, const QString& exportFolder) {
    stop();
    say("\n$ " + line + '\n');
    process_ = new QProcess(this);
    auto environment = QProcessEnvironment::systemEnvironment();
    environment.insert("DIORAMA_EXPORT", exportFolder);
    process_->setProcessEnvironment(environment);
    process_->setWorkingDirectory(folder);
    process_->setProcessChannelMode(QProcess::MergedChannels);
    process_->setStandardInputFile(QProcess::nullDevice());
    connect(process_, &QProcess::readyRead, this, [this] {
        static const QRegularExpression colours("\x1B\\[[0-9;]*[A-Za-z]|\r");
        // Of a flood, only the end could be kept anyway.
        constexpr qsizetype mostAtOnce = 1 << 16;
        QTextCursor end(text_->document());
        end.movePosition(QTextCursor::End);
        end.insertText(QString(decoder_(process_->readAll().right(mostAtOnce))).remove(colours));
        text_->verticalScrollBar()->setValue(text_->verticalScrollBar()->maximum());
    });
    connect(process_, &QProcess::finished, this, [this](int status, QProcess::ExitStatus exit) {
        const bool failed = status != 0 || exit == QProcess::CrashExit;
        setStatus(exit == QProcess::CrashExit ? QString("The command was killed")
                  : failed                    ? QString("The command failed with status %1").arg(status)
                                              : QString("The command finished"),
                  false);
        Q_EMIT open_.noted(status_->text(), failed);
    });
    connect(process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            setStatus("The command could not start: " + process_->errorString(), false);
    });
    setStatus("Running…", true);
    startInShell(*process_, line);
}

} // namespace diorama::editor
