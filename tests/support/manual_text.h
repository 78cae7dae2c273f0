// The manual as it is in the project, and a shell that runs its commands.
#pragma once

#include "support/testing.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace diorama::test {

/// Tests start in `tests/`.
inline const QDir projectFolder(QDir("..").absolutePath());

inline QString manualPage(const QString& path) {
    return QString::fromStdString(contents(projectFolder.filePath(path).toStdString()));
}

inline QStringList blocksIn(const QString& page, const QString& language) {
    QStringList blocks;
    const QRegularExpression block("^ *```" + language + "\n(.*?)^ *```",
                                   QRegularExpression::MultilineOption |
                                       QRegularExpression::DotMatchesEverythingOption);
    for (const auto& match : block.globalMatch(page))
        blocks << match.captured(1);
    return blocks;
}

struct ShellResult {
    bool passed = false;
    QString output;
};

/// In the working folder, until a command fails. Where the editor would wait for a person, it opens the
/// level, draws it and quits.
inline ShellResult runInShell(const QString& script) {
    QProcess shell;
    shell.setProcessChannelMode(QProcess::MergedChannels);
    const QString prelude = "PATH=$DIORAMA_BIN:$PATH; export XDG_CONFIG_HOME=$PWD/.settings\n"
                            "diorama() { command diorama --screenshot .window.png \"$@\"; }\n";
    shell.start("bash",
                {"-euo", "pipefail", "-c", prelude + "trap 'echo \"failed: $BASH_COMMAND\"' ERR\n" + script});
    const bool hasEnded = shell.waitForFinished(600'000);
    return {hasEnded && shell.exitStatus() == QProcess::NormalExit && shell.exitCode() == 0, shell.readAll()};
}

} // namespace diorama::test
