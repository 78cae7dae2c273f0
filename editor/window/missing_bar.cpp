#include "editor/window/missing_bar.h"

#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"

#include <QFileDialog>
#include <QPushButton>

namespace diorama::editor {
namespace {

struct Missing {
    QString name;
    /// Where it should be. No file for a header, which may be in any folder.
    FileId file;
};

std::optional<Missing> firstMissing(const OpenLevel& open) {
    // As a C compiler says it.
    constexpr std::string_view noHeader = ": No such file or directory";
    for (const auto& problem : open.problems()) {
        const auto& message = problem.diagnostic.message;
        if (message.ends_with(noHeader))
            return Missing{toQt(message).chopped(noHeader.size())};
        if (message.find("no such file") == message.npos)
            continue;
        for (const auto file : open.workspace().documents().known())
            if (message.find('\'' + file.displayPath() + '\'') != message.npos && !open.files()->read(file))
                return Missing{toQt(file.name()), file};
    }
    return std::nullopt;
}

void locate(OpenLevel& open, QWidget* parent) {
    const auto missing = firstMissing(open);
    if (!missing)
        return;
    if (!missing->file)
        return Q_EMIT open.commandRequested("headerFolder");
    const auto wanted = toQt(missing->file.path());
    const auto chosen = QFileDialog::getOpenFileName(parent, "Choose the File to Copy to " +
                                                                 QDir::toNativeSeparators(wanted));
    if (chosen.isEmpty())
        return;
    if (QFile file(chosen); !QDir().mkpath(QFileInfo(wanted).path()) || !file.copy(wanted))
        return Q_EMIT open.noted("It could not be copied to " + wanted, true);
    open.reloadChanged();
    Q_EMIT open.noted("Copied to " + toQt(missing->file.displayPath()));
}

} // namespace

QWidget* makeMissingBar(OpenLevel& open) {
    auto* bar = new QWidget;
    setStyleProperty(bar, "role", "bar");
    bar->hide();
    auto* text = makeParagraph("", "caution");
    auto* button = new QPushButton("Locate…");
    button->setObjectName("locate");
    auto* line = new QHBoxLayout(bar);
    line->setContentsMargins(8, 2, 4, 3);
    line->addWidget(text, 1);
    line->addWidget(button);
    QObject::connect(button, &QPushButton::clicked, bar, [=, &open] { locate(open, bar); });
    QObject::connect(&open, &OpenLevel::problemsChanged, bar, [=, &open] {
        const auto missing = firstMissing(open);
        text->setText(missing ? missing->name + " cannot be found." : "");
        bar->setVisible(missing.has_value());
    });
    return bar;
}

} // namespace diorama::editor
