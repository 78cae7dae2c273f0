#include "editor/window/level_export.h"

#include "core/document/blocking.h"
#include "core/document/manifest.h"
#include "editor/look/theme.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/panels/output_panel.h"
#include "editor/window/level_files.h"
#include "editor/window/long_work.h"
#include "editor/window/remembered.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDirIterator>
#include <QFileDialog>
#include <QFormLayout>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

namespace diorama::editor {
namespace {

/// Nothing in it can hide: not behind a control character, nor past a long run of blanks.
QString plainlyShown(QString line) {
    line.replace(QRegularExpression("[ \\t]{2,}"), " ");
    QString shown;
    for (const auto letter : line)
        shown += letter.isPrint() ? QString(letter)
                                  : QString("\\u%1").arg(uint{letter.unicode()}, 4, 16, QChar('0'));
    return shown;
}

/// Whether `path` is outside `folder`, or is a link or holds one, which may lead anywhere.
bool leadsOutOf(const QString& path, const QString& folder) {
    if (!path.startsWith(folder + '/') && path != folder)
        return true;
    for (auto part = path; part != folder; part = part.section('/', 0, -2))
        if (QFileInfo(part).isSymLink())
            return true;
    const auto everything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    for (QDirIterator entry(path, everything, QDirIterator::Subdirectories); entry.hasNext();)
        if (entry.nextFileInfo().isSymLink())
            return true;
    return false;
}

class SettingsDialog : public QDialog {
public:
    QLineEdit* const folder = new QLineEdit;
    QLineEdit* const command = new QLineEdit;
    QCheckBox* const isShared =
        new QCheckBox("Keep the command in the level's .diorama file, for others too");

    SettingsDialog(const QString& levelFolder, QWidget* parent) : QDialog(parent) {
        setWindowTitle("Export Settings");
        folder->setObjectName("export folder");
        command->setObjectName("export command");
        command->setPlaceholderText("make && my-emulator game.rom");
        command->setFont(codeFont());
        auto* browse = new QPushButton("Choose…");
        browse->setAutoDefault(false);
        connect(browse, &QPushButton::clicked, this, [this] {
            if (const auto chosen = QFileDialog::getExistingDirectory(this, "Export To", folder->text());
                !chosen.isEmpty())
                folder->setText(chosen);
        });
        auto* line = new QHBoxLayout;
        line->addWidget(folder, 1);
        line->addWidget(browse);
        auto* help = makeParagraph("Export and Run saves, exports, then gives this line to the shell in " +
                                   QDir(levelFolder).dirName() + ". DIORAMA_EXPORT holds the export folder.");
        help->setMinimumSize(440, 2 * fontMetrics().height());
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto* form = new QFormLayout(this);
        form->addRow("Folder", line);
        form->addRow("Command", command);
        form->addRow("", help);
        form->addRow("", isShared);
        form->addRow(buttons);
        command->setFocus();
    }
};

} // namespace

QString LevelExport::folder() const {
    const auto own = levelSetting(open_, "export").toString();
    return own.isEmpty() ? toQt(open_.workspace().project().exportFolder) : own;
}

QString LevelExport::command() const {
    const auto own = levelSetting(open_, "run").toString();
    return own.isEmpty() ? toQt(open_.workspace().project().runCommand) : own;
}

bool LevelExport::exportTables(bool asksWhere) {
    auto target = folder();
    // A level from elsewhere may name any folder, which the user has not chosen.
    const bool isLevels = levelSetting(open_, "export").toString().isEmpty();
    asksWhere = asksWhere || target.isEmpty() || (isLevels && leadsOutOf(target, files_.folder()));
    if (asksWhere)
        target = QFileDialog::getExistingDirectory(window_, "Export To",
                                                   target.isEmpty() ? files_.folder() : target);
    if (target.isEmpty() || !write(target))
        return false;
    setLevelSetting(open_, "export", target);
    return true;
}

bool LevelExport::write(const QString& target) {
    struct Result {
        Diagnostics diagnostics;
        std::vector<Output> outputs;
    };
    open_.commitGesture();
    const auto& workspace = open_.workspace();
    const auto level = workspace.level();
    const auto result = std::make_shared<Result>(Result{workspace.readDiagnostics()});
    const auto readCount = result->diagnostics.all().size();
    const auto make = [result, level, engine = &workspace.engine()](const std::stop_token&) {
        result->outputs = engine->exportLevel(*level, result->diagnostics);
    };
    if (!workspace.isStale() && !runLongWork(window_, "Exporting " + toQt(level->name) + "…", make))
        return false;
    const auto summary =
        workspace.isStale() || result->diagnostics.hasErrors()
            ? std::nullopt
            : writeOutputs(result->outputs, FileId(target.toStdString()), result->diagnostics);
    if (!summary) {
        showFailure(window_, "Nothing was exported.", result->diagnostics, *open_.files());
        return false;
    }
    const auto headline = [&](const QString& place) {
        return QString("Exported %1 to %2: %3, %4")
            .arg(counted(objectCount(*level), "object"), place, counted(summary->files, "file"),
                 counted(summary->bytes, "byte"));
    };
    output_.begin(headline(QDir::toNativeSeparators(target)));
    for (const auto& output : result->outputs)
        output_.say(QString("%1  %2").arg(counted(output.bytes.size(), "byte"), 16).arg(toQt(output.name)));
    const auto& all = result->diagnostics.all();
    for (const auto& warning : std::span(all).subspan(readCount))
        output_.say("Warning: " + sentence(warning.message));
    Q_EMIT open_.noted(headline(QDir(target).dirName()));
    return true;
}

bool LevelExport::isApproved(const QString& line) {
    if (line == levelSetting(open_, "run").toString() || line == levelSetting(open_, "approved").toString())
        return true;
    QMessageBox box(window_);
    fillBox(box,
            toQt(open_.workspace().project().manifest.name()) + " asks to run this command in " +
                files_.folder() + ":",
            plainlyShown(line) +
                "\n\nIt can do anything that you can. Run it only if you trust where the level came "
                "from. You are asked again if it changes.");
    const auto* run = box.addButton("Approve and Run", QMessageBox::AcceptRole);
    box.setDefaultButton(box.addButton(QMessageBox::Cancel));
    box.exec();
    if (box.clickedButton() == run)
        setLevelSetting(open_, "approved", line);
    return box.clickedButton() == run;
}

void LevelExport::exportAndRun() {
    if (command().isEmpty() && !editSettings())
        return;
    // Saving may bring in a changed level file, so the line is read only after it.
    if (open_.workspace().isUnsaved() && !files_.save())
        return;
    const auto line = command();
    if (line.isEmpty() || !isApproved(line) || !exportTables(false))
        return;
    Q_EMIT open_.panelRequested("Output");
    output_.run(line, files_.folder(), folder());
}

bool LevelExport::editSettings() {
    const auto project = open_.workspace().project();
    const auto former = command();
    SettingsDialog dialog(files_.folder(), window_);
    dialog.folder->setText(folder().isEmpty() ? files_.folder() + "/export" : folder());
    dialog.command->setText(former);
    dialog.isShared->setChecked(!former.isEmpty() && former == toQt(project.runCommand));
    dialog.isShared->setEnabled(static_cast<bool>(project.manifest));
    dialog.isShared->setToolTip(project.manifest ? ""
                                                 : "This level has none yet; use File > Save Project As");
    const bool wasShared = dialog.isShared->isChecked();
    if (dialog.exec() != QDialog::Accepted)
        return false;
    const auto line = dialog.command->text();
    const bool isShared = dialog.isShared->isChecked();
    setLevelSetting(open_, "export", QDir(files_.folder()).absoluteFilePath(dialog.folder->text()));
    // A line that came from the file and was left as it is has not become the user's own.
    if (line != former || !wasShared)
        setLevelSetting(open_, "approved", line);
    setLevelSetting(open_, "run", isShared || (wasShared && line == former && !isApproved(line)) ? "" : line);
    if (isShared || wasShared)
        open_.apply("Set the command to run",
                    patchRunCommand(project, isShared ? line.toStdString() : "", *open_.files()));
    return true;
}

} // namespace diorama::editor
