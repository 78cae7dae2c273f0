#include "editor/window/mesh_dialog.h"

#include "core/document/blocking.h"
#include "core/document/manifest.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/window/level_files.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>

namespace diorama::editor {
namespace {

struct Purpose {
    const char* title;
    const char* help;
    std::vector<MeshRole> roles;
};

const std::array<Purpose, 4> purposes{{
    {"Scenery and collision",
     "Drawn, and walked on. It replaces the level's collision, and its materials' names choose the surface "
     "types.",
     {MeshRole::Scenery, MeshRole::Collision}},
    {"Scenery", "Only drawn.", {MeshRole::Scenery}},
    {"Collision",
     "It replaces the level's collision, and its materials' names choose the surface types.",
     {MeshRole::Collision}},
    {"A type's model",
     "How every object of the type looks in the editor. Its front faces +Z.",
     {MeshRole::Model}},
}};

class MeshDialog : public QDialog {
public:
    MeshDialog(const OpenLevel& open, FileId file, QWidget* parent)
        : QDialog(parent), open_(open), file_(file) {
        setWindowTitle("Import " + toQt(file.name()));
        for (const auto& purpose : purposes)
            purpose_->addItem(purpose.title);
        purpose_->setObjectName("purpose");
        for (const auto& type : open.types())
            if (!isBlockType(type.key))
                type_->addItem(toQt(type.title), toQt(type.key));
        if (const auto* selected =
                open.selection().empty() ? nullptr : open.level().find(open.selection().front()))
            type_->setCurrentIndex(type_->findData(toQt(selected->type)));
        scale_->setRange(0.001, 1e6);
        scale_->setDecimals(3);
        scale_->setValue(open.description().unitsPerMetre);
        scale_->setToolTip("How many of the game's units one of the file's makes");
        up_->addItems({"Y, or as the file says", "Z"});
        auto* help = makeParagraph("");
        help->setMinimumSize(320, 3 * fontMetrics().height());
        help->setAlignment(Qt::AlignTop);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton("Import", QDialogButtonBox::AcceptRole);
        auto* form = new QFormLayout(this);
        form->addRow("Use as", purpose_);
        form->addRow("", help);
        form->addRow("Type", type_);
        form->addRow("Scale", scale_);
        form->addRow("Up axis", up_);
        form->addRow(buttons);
        const auto follow = [=, this] {
            help->setText(purpose().help);
            form->setRowVisible(type_, purpose().roles.front() == MeshRole::Model);
        };
        follow();
        connect(purpose_, &QComboBox::currentIndexChanged, this, follow);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    std::vector<MeshUse> uses() const {
        std::vector<MeshUse> uses;
        for (const auto role : purpose().roles) {
            const bool isModel = role == MeshRole::Model;
            uses.push_back({file_, role, isModel ? type_->currentData().toString().toStdString() : "",
                            scale_->value(), up_->currentIndex() == 1,
                            isModel ? std::nullopt : open_.chosenValue("area")});
        }
        return uses;
    }

private:
    const Purpose& purpose() const { return purposes[purpose_->currentIndex()]; }

    const OpenLevel& open_;
    FileId file_;
    QComboBox* purpose_ = new QComboBox;
    QComboBox* type_ = new QComboBox;
    QDoubleSpinBox* scale_ = new QDoubleSpinBox;
    QComboBox* up_ = new QComboBox;
};

bool replaces(const MeshUse& fresh, const MeshUse& old) {
    return fresh.role == old.role && fresh.type == old.type && (!old.area || fresh.area == old.area) &&
           (fresh.role != MeshRole::Scenery || fresh.file == old.file);
}

} // namespace

QStringList meshPatterns() {
    return {"*.obj", "*.gltf", "*.glb", "*.fbx", "*.dae"};
}

void importMesh(OpenLevel& open, const QString& path, QWidget* parent) {
    const FileId file(path.toStdString());
    MeshDialog dialog(open, file, parent);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const auto& project = open.workspace().project();
    auto meshes = project.meshes;
    for (const auto& fresh : dialog.uses()) {
        std::erase_if(meshes, [&](const MeshUse& old) { return replaces(fresh, old); });
        meshes.push_back(fresh);
    }
    open.beginGesture("Import " + toQt(file.name()));
    open.updateGesture(patchMeshes(project, meshes, *open.files()));
    Diagnostics faults;
    for (const auto& diagnostic : open.workspace().readDiagnostics().all())
        if (diagnostic.span.file == file)
            faults.add(diagnostic);
    if (faults.hasErrors()) {
        open.cancelGesture();
        return showFailure(parent, "The mesh was not imported.", faults, *open.files());
    }
    open.commitGesture();
    Q_EMIT open.noted("Imported " + toQt(file.name()));
}

} // namespace diorama::editor
