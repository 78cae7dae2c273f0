#include "editor/window/new_type_dialog.h"

#include "editor/look/widgets.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"
#include "editor/viewport/viewport.h"

#include <QButtonGroup>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QRadioButton>

namespace diorama::editor {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 4> templates{{
    {"Walker", "Patrols back and forth."},
    {"Pickup", "Is collected when the player touches it."},
    {"Platform", "Moves, and carries the player."},
    {"Spawner", "Makes other objects, now and then."},
}};

class NewTypeDialog : public QDialog {
public:
    std::optional<NewType> made;

    NewTypeDialog(const OpenLevel& open, QWidget* parent) : QDialog(parent), open_(open) {
        setWindowTitle("New Object Type");
        name_->setObjectName("type name");
        name_->setPlaceholderText("Spiky Crab");
        auto* choices = new QGridLayout;
        choices->setHorizontalSpacing(16);
        for (int index = 0; const auto& [title, help] : templates) {
            auto* button = new QRadioButton(title);
            button->setChecked(index == 0);
            kinds_->addButton(button, index);
            choices->addWidget(button, index, 0);
            choices->addWidget(makeLabel(help, "faint"), index++, 1);
        }
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton("Create", QDialogButtonBox::AcceptRole)->setDefault(true);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        reason_->setObjectName("reason");
        reason_->setMinimumHeight(2 * fontMetrics().height());
        auto* form = new QFormLayout(this);
        form->addRow("Name", name_);
        form->addRow("Start from", choices);
        form->addRow("", reason_);
        form->addRow(buttons);
    }

    TypeTemplate kind() const { return static_cast<TypeTemplate>(kinds_->checkedId()); }
    QString name() const { return name_->text().trimmed(); }

    void accept() override {
        Diagnostics diagnostics;
        if (name().isEmpty())
            diagnostics.error({}, "give the type a name");
        else if (!open_.preview().isUpToDate() || open_.preview().analysis().scriptsFailed)
            diagnostics.error({}, "a type can be added once the scripts have compiled");
        else
            made = open_.workspace().engine().newType(open_.level(), open_.survey(), kind(),
                                                      name().toStdString(), *open_.files(), diagnostics);
        reason_->setText(errorText(diagnostics, *open_.files()));
        if (made)
            QDialog::accept();
    }

private:
    const OpenLevel& open_;
    QLineEdit* name_ = new QLineEdit;
    QButtonGroup* kinds_ = new QButtonGroup(this);
    QLabel* reason_ = makeParagraph("", "error");
};

} // namespace

void askForNewType(OpenLevel& open, const Viewport& viewport, QWidget* parent) {
    NewTypeDialog dialog(open, parent);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const auto& [patches, key] = *dialog.made;
    const auto step = "New type " + dialog.name();
    if (!open.apply(step, patches, "new type " + key))
        return;
    const auto& camera = viewport.camera();
    auto position = viewport.landingPlaceFor(key, pointedAt(open, camera, QRectF({}, camera.size).center()));
    if (dialog.kind() != TypeTemplate::Platform)
        position += dropFor(open, {.type = key, .position = position});
    else if (!camera.isFlat())
        position[camera.verticalAxis] += std::round(open.description().personHeight / 2);
    open.apply(step, addingEdit(open, key, std::array{position}), "new type " + key);
    // Only the new survey knows where the behaviour begins.
    auto* waiter = new QObject(&open);
    QObject::connect(&open.preview(), &Preview::analysisChanged, waiter, [&open, waiter, type = key] {
        if (!open.preview().isUpToDate())
            return;
        open.preview().disconnect(waiter);
        waiter->deleteLater();
        if (open.findType(type))
            goToBehaviour(open, type);
    });
}

} // namespace diorama::editor
