#include "editor/window/retarget_dialog.h"

#include "core/base/readers.h"
#include "core/base/write_files.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/panels/output_panel.h"
#include "editor/script/background.h"
#include "editor/window/level_files.h"
#include "editor/window/long_work.h"
#include "editor/window/remembered.h"
#include "editor/window/retarget_views.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QKeyEvent>
#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>

#include <mutex>

namespace diorama::editor {
namespace {

constexpr auto mapPattern = "Type maps (*.csv);;All files (*)";

/// Work on another thread may outlast the dialog, so it shares this.
struct SharedTarget {
    std::mutex mutex;
    std::unique_ptr<retarget::Target> target;
    Diagnostics opening;
};

template <class Value>
struct Outcome {
    std::optional<Value> value;
    Diagnostics diagnostics;
};

QPushButton* makeButton(const QString& text, QObject* owner, const std::function<void()>& onClick) {
    auto* button = new QPushButton(text);
    QObject::connect(button, &QPushButton::clicked, owner, onClick);
    return button;
}

QLayout* makeRow(std::initializer_list<QWidget*> widgets, const QWidget* widest) {
    auto* row = new QHBoxLayout;
    for (auto* widget : widgets)
        row->addWidget(widget, widget == widest ? 1 : 0);
    return row;
}

class RetargetDialog : public QDialog {
public:
    std::optional<retarget::Result> exported;
    bool opensResult = false;

    RetargetDialog(const OpenLevel& open, QString levelFolder, Engines engines, QWidget* parent)
        : QDialog(parent), open_(open), levelFolder_(std::move(levelFolder)), engines_(engines),
          source_(retarget::sourceOf(open.description(), open.workspace().level(), open.survey())) {
        setWindowTitle("Export to Another Engine");
        setObjectName("retarget");
        for (const auto* engine : engines)
            if (engine->describe().id != open.description().id)
                engine_->addItem(toQt(engine->describe().title), toQt(engine->describe().id));
        engine_->setCurrentIndex(std::max(engine_->findData(levelSetting(open, "retarget")), 0));
        layOut();
        connect(engine_, &QComboBox::currentIndexChanged, this, [this] { chooseEngine(); });
        connect(into_, &QComboBox::activated, this, [this] { chooseLevel(); });
        QMetaObject::invokeMethod(this, [this] { chooseEngine(); }, Qt::QueuedConnection);
    }

    QString folder() const { return QDir(levelFolder_).absoluteFilePath(folder_->text()); }

protected:
    /// In a field or the list, Enter is not meant to export.
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
            QDialog::keyPressEvent(event);
    }

private:
    const Engine& engine() const {
        return *findEngine(engines_, engine_->currentData().toString().toStdString());
    }
    QString folderSetting() const { return "retarget " + engine_->currentData().toString(); }
    FileId usualMap() const {
        return retarget::typeMapIn(FileId(folder().toStdString()), *source_.description, engine().describe());
    }

    void layOut() {
        engine_->setObjectName("engine");
        into_->setObjectName("into");
        folder_->setObjectName("folder");
        status_->setObjectName("status");
        into_->addItems({"Its starter level, in place of the objects there", "A copy of a level of yours…"});
        auto* intoLabel = makeLabel("Into");
        intoLabel->setIndent(12);
        auto* browse = makeButton("Choose…", this, [this] {
            if (const auto chosen = QFileDialog::getExistingDirectory(this, "Export To", folder());
                !chosen.isEmpty())
                folder_->setText(QDir::toNativeSeparators(chosen));
        });
        auto* form = new QGridLayout;
        for (int row = 0; const auto* label : {"Engine", "Scale", "Folder"})
            form->addWidget(makeLabel(label), row++, 0);
        form->addLayout(makeRow({engine_, intoLabel, into_}, into_), 0, 1);
        form->addWidget(conversion_, 1, 1);
        form->addLayout(makeRow({folder_, browse}, folder_), 2, 1);
        auto* halves = new QSplitter;
        halves->addWidget(rules_);
        halves->addWidget(losses_);
        halves->setChildrenCollapsible(false);
        halves->setSizes({480, 520});
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        buttons->addButton(makeButton("Load Type Map…", this, [this] { chooseMap(); }),
                           QDialogButtonBox::ResetRole);
        buttons->addButton(makeButton("Save Type Map…", this, [this] { saveMap(); }),
                           QDialogButtonBox::ResetRole);
        for (const bool opens : {false, true}) {
            exportButtons_.push_back(makeButton(opens ? "Export and Open" : "Export", this, [=, this] {
                opensResult = opens;
                if (write())
                    accept();
            }));
            buttons->addButton(exportButtons_.back(), QDialogButtonBox::AcceptRole);
        }
        auto* column = makeColumn(this, 12, 12);
        column->addLayout(form);
        column->addWidget(halves, 1);
        column->addWidget(status_);
        column->addWidget(buttons);
        resize(1000, 620);
    }

    void chooseEngine() {
        const auto remembered = levelSetting(open_, folderSetting()).toString();
        folder_->setText(QDir::toNativeSeparators(
            remembered.isEmpty() ? levelFolder_ + '-' + engine_->currentData().toString() : remembered));
        map_ = {};
        mapFile_ = {};
        shared_.reset();
        if (openTarget("") && DiskReader().read(usualMap()))
            loadMap(usualMap());
        showAll();
    }

    void chooseLevel() {
        const auto path = into_->currentIndex() == 0
                              ? ""
                              : QFileDialog::getOpenFileName(this, "Level to Copy", levelFolder_);
        if (into_->currentIndex() == 0 || !path.isEmpty())
            openTarget(path);
        showAll();
    }

    /// On failure the one before stays.
    bool openTarget(const QString& path) {
        const auto fresh = std::make_shared<SharedTarget>();
        const auto work = [fresh, engine = &engine(), path = path.toStdString()](const std::stop_token&) {
            fresh->target = retarget::Target::open(*engine, path, fresh->opening);
        };
        if (!runLongWork(this, "Opening the level for " + engine_->currentText() + "…", work))
            return false;
        // Guesses were made among the other level's types; the user's own choices stay.
        auto map = map_;
        if (retarget::typeMapText({.rules = map.rules}) == guessed_)
            map.rules.clear();
        const bool guesses = map.rules.empty();
        const auto whole =
            fresh->target ? retarget::completed(map, source_, *fresh->target, fresh->opening) : std::nullopt;
        if (!whole) {
            showFailure(this, "That level cannot take the objects.", fresh->opening, DiskReader());
            return false;
        }
        map_ = *whole;
        guessed_ = guesses ? retarget::typeMapText({.rules = map_.rules}) : "";
        targetTypes_ = fresh->target->types();
        targetPath_ = path;
        shared_ = fresh;
        return true;
    }

    void chooseMap() {
        const auto path = QFileDialog::getOpenFileName(this, "Load Type Map", levelFolder_, mapPattern);
        if (!path.isEmpty() && shared_)
            loadMap(FileId(path.toStdString()));
        showAll();
    }

    void loadMap(FileId file) {
        Diagnostics diagnostics;
        auto map = retarget::readTypeMap(file, DiskReader(), diagnostics);
        if (const std::scoped_lock lock(shared_->mutex); map)
            map = retarget::completed(std::move(*map), source_, *shared_->target, diagnostics);
        if (!map)
            return showFailure(this, "The type map was not loaded.", diagnostics, DiskReader());
        map_ = std::move(*map);
        noteMapFile(file);
    }

    void saveMap() {
        const auto offered = mapFile_ ? toQt(mapFile_.path()) : levelFolder_ + '/' + toQt(usualMap().name());
        const FileId file(
            QFileDialog::getSaveFileName(this, "Save Type Map", offered, mapPattern).toStdString());
        Diagnostics diagnostics;
        if (file && writeFile(file, retarget::typeMapText(map_), diagnostics))
            noteMapFile(file);
        else if (file)
            showFailure(this, "The type map was not saved.", diagnostics, DiskReader());
    }

    void noteMapFile(FileId file) {
        mapFile_ = file;
        mapBytes_ = DiskReader().read(file);
        savedMap_ = retarget::typeMapText(map_);
    }

    void showAll() {
        into_->setItemText(1, targetPath_.isEmpty() ? "A copy of a level of yours…"
                                                    : "A copy of " + QDir::toNativeSeparators(targetPath_));
        into_->setCurrentIndex(targetPath_.isEmpty() ? 0 : 1);
        rules_->showRules(targetTypes_);
        conversion_->showSettings(engine().describe().dimensions);
        refresh();
    }

    void showStatus(const QString& text, bool canExport) {
        status_->setText(text);
        setStyleProperty(status_, "role", canExport ? "" : "error");
        for (auto* button : exportButtons_)
            button->setEnabled(canExport);
    }

    /// One trial runs at a time, and only the last is shown.
    void refresh() {
        isOutdated_ = isTrying_;
        if (!shared_) {
            losses_->clear();
            return showStatus("Choose an engine, or a level to copy.", false);
        }
        if (std::exchange(isTrying_, true))
            return;
        const auto trial = [shared = shared_, source = source_, map = map_] {
            const std::scoped_lock lock(shared->mutex);
            Outcome<retarget::Report> outcome;
            outcome.value = retarget::placeObjects(source, map, *shared->target, outcome.diagnostics);
            return outcome;
        };
        inBackground(this, trial, [this](const std::optional<Outcome<retarget::Report>>& outcome) {
            isTrying_ = false;
            if (isOutdated_)
                return refresh();
            if (!outcome || !outcome->value) {
                losses_->clear();
                return showStatus(outcome ? sentence(outcome->diagnostics.all().front().message)
                                          : "The level is too large to try.",
                                  false);
            }
            losses_->showReport(*outcome->value);
            showStatus(toQt(outcome->value->headline + ' ' + outcome->value->settings), true);
        });
    }

    /// Whether the folder's own type map is to be written; empty to give up.
    std::optional<bool> writesMap() {
        const auto there = DiskReader().read(usualMap());
        const auto text = retarget::typeMapText(map_);
        if (!there || *there == text)
            return true;
        if (usualMap() == mapFile_ && mapBytes_ && *there == *mapBytes_)
            return text != savedMap_;
        QMessageBox box(this);
        fillBox(box, "The folder has another " + toQt(usualMap().name()) + '.',
                "An export from the command line uses that type map.");
        const auto* replace = box.addButton("Replace It", QMessageBox::DestructiveRole);
        const auto* keep = box.addButton("Keep It", QMessageBox::AcceptRole);
        box.setDefaultButton(box.addButton(QMessageBox::Cancel));
        box.exec();
        const auto* answer = box.clickedButton();
        return answer == replace || answer == keep ? std::optional(answer == replace) : std::nullopt;
    }

    bool write() {
        const FileId place(folder().toStdString());
        const auto outcome = std::make_shared<Outcome<retarget::Result>>();
        const auto work = [outcome, place, shared = shared_, source = source_,
                           map = map_](const std::stop_token&) {
            const std::scoped_lock lock(shared->mutex);
            outcome->value =
                retarget::retargetLevel(source, map, *shared->target, place, outcome->diagnostics);
        };
        const auto withMap = shared_ ? writesMap() : std::nullopt;
        if (!withMap || !runLongWork(this, "Exporting for " + engine_->currentText() + "…", work))
            return false;
        auto& made = outcome->value;
        if (made && *withMap)
            made->outputs.push_back({std::string(usualMap().name()), retarget::typeMapText(map_)});
        if (!made || !writeOutputs(made->outputs, place, outcome->diagnostics)) {
            showFailure(this, "Nothing was exported.", outcome->diagnostics, DiskReader());
            return false;
        }
        retarget::removeStale(*made);
        setLevelSetting(open_, "retarget", engine_->currentData());
        setLevelSetting(open_, folderSetting(), folder());
        exported = std::move(made);
        return true;
    }

    const OpenLevel& open_;
    QString levelFolder_;
    Engines engines_;
    retarget::Source source_;
    /// Null while no level is open to take the objects.
    std::shared_ptr<SharedTarget> shared_;
    std::vector<retarget::KnownType> targetTypes_;
    /// Empty for the starter.
    QString targetPath_;
    retarget::TypeMap map_;
    /// The text of its rules as they were guessed.
    std::string guessed_;
    /// Where it was last loaded or saved, with that file's bytes and its own text then.
    FileId mapFile_;
    Bytes mapBytes_;
    std::string savedMap_;
    bool isTrying_ = false;
    bool isOutdated_ = false;

    QComboBox* engine_ = new QComboBox;
    QComboBox* into_ = new QComboBox;
    QLineEdit* folder_ = new QLineEdit;
    ConversionRow* conversion_ = new ConversionRow(map_, [this] { refresh(); });
    TypeRulesView* rules_ = new TypeRulesView(source_, map_, [this] { refresh(); });
    LossesView* losses_ = new LossesView;
    QLabel* status_ = makeParagraph("", "");
    std::vector<QPushButton*> exportButtons_;
};

} // namespace

FileId exportToOtherEngine(OpenLevel& open, const QString& levelFolder, Engines engines, OutputPanel& output,
                           QWidget* parent) {
    open.commitGesture();
    if (const auto& problems = open.workspace().readDiagnostics(); problems.hasErrors()) {
        showFailure(parent, "The level cannot be exported until its files are mended.", problems,
                    *open.files());
        return {};
    }
    RetargetDialog dialog(open, levelFolder, engines, parent);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    const auto& report = dialog.exported->report;
    output.begin("Exported to " + QDir::toNativeSeparators(dialog.folder()));
    output.say(toQt(retarget::reportText(report, retarget::Detail::Brief)));
    Q_EMIT open.noted(toQt(report.headline));
    return dialog.opensResult ? dialog.exported->manifest : FileId();
}

} // namespace diorama::editor
