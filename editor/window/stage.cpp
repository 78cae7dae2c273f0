#include "editor/window/stage.h"

#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/viewport/open_gl.h"
#include "editor/window/missing_bar.h"

#include <QComboBox>
#include <QPushButton>
#include <QSettings>

namespace diorama::editor {
namespace {

QComboBox* makeChooser(const QString& name) {
    auto* box = new QComboBox;
    box->setObjectName("selector " + name);
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setFocusPolicy(Qt::TabFocus);
    return box;
}

QComboBox* makeMapChooser(OpenLevel& open) {
    auto* box = makeChooser("map");
    const auto fill = [=, &open] {
        box->clear();
        for (const auto& name : open.level().maps)
            box->addItem(toQt(name));
        box->setCurrentText(toQt(open.level().map));
    };
    fill();
    QObject::connect(&open, &OpenLevel::filesChanged, box, fill);
    QObject::connect(box, &QComboBox::textActivated, &open,
                     [&open](const QString& name) { open.chooseMap(name.toStdString()); });
    return box;
}

QWidget* makeOpenGlNotice() {
    auto* bar = new QWidget;
    bar->setObjectName("no OpenGL");
    setStyleProperty(bar, "role", "bar");
    auto* line = new QHBoxLayout(bar);
    line->setContentsMargins(8, 4, 8, 4);
    line->addWidget(
        makeParagraph("This display has no OpenGL 3.3, so the 3D view shows only a marker for each "
                      "object. Editing, play and export work as usual.",
                      "caution"));
    return bar;
}

} // namespace

Stage::Stage(OpenLevel& open, const ViewOptions& options)
    : viewport_(new Viewport(open, options)), note_(makeLabel("", "note")) {
    auto* column = makeColumn(this);
    if (!QSettings().value("hintsDismissed").toBool())
        column->addWidget(makeHints());
    if (!open.level().selectors.empty() || open.level().maps.size() > 1)
        column->addWidget(makeSelectors(open));
    if (open.description().dimensions == 3 && !useOpenGl())
        column->addWidget(makeOpenGlNotice());
    column->addWidget(makeMissingBar(open));
    column->addWidget(viewport_, 1);
    column->addWidget(makePrompt(open));
    note_->setObjectName("note");
    note_->setParent(this);
    note_->setAttribute(Qt::WA_TransparentForMouseEvents);
    note_->hide();
    noteTimer_.setSingleShot(true);
    connect(&noteTimer_, &QTimer::timeout, note_, &QWidget::hide);
    connect(&open, &OpenLevel::noted, this, &Stage::showNote);
}

QWidget* Stage::makeHints() {
    auto* bar = new QWidget;
    setStyleProperty(bar, "role", "bar");
    auto* bulb = new QLabel;
    bulb->setPixmap(icon("lightbulb", &Theme::accent).pixmap(14));
    auto* dismiss = makeIconButton("x-lg", "Dismiss the hints");
    connect(dismiss, &QToolButton::clicked, bar, [bar] {
        QSettings().setValue("hintsDismissed", true);
        bar->hide();
    });
    auto* line = new QHBoxLayout(bar);
    line->setContentsMargins(8, 2, 4, 3);
    line->addWidget(bulb);
    line->addWidget(
        makeParagraph("1. Drag an object in from the Palette.    2. Drag a handle of its hitbox.    "
                      "3. Press F5 to play."),
        1);
    line->addWidget(dismiss);
    return bar;
}

QWidget* Stage::makeSelectors(OpenLevel& open) {
    auto* bar = new QWidget;
    setStyleProperty(bar, "role", "bar");
    auto* line = new QHBoxLayout(bar);
    line->setContentsMargins(8, 2, 8, 3);
    line->addWidget(makeLabel("Show and play", "faint"));
    if (open.level().maps.size() > 1)
        line->addWidget(makeMapChooser(open));
    for (std::size_t index = 0; index < open.level().selectors.size(); ++index) {
        const auto& selector = open.level().selectors[index];
        auto* box = makeChooser(toQt(selector.name));
        box->setToolTip(plainTip(sentence(selector.label.empty() ? selector.name : selector.label)));
        const auto fill = [=, &open] {
            const auto& selectors = open.level().selectors;
            box->clear();
            for (const auto& choice :
                 index < selectors.size() ? selectors[index].choices : std::vector<NamedValue>())
                box->addItem(sentence(choice.name));
            box->setVisible(box->count() != 0);
            box->setCurrentIndex(box->count() != 0 ? static_cast<int>(open.choiceOf(index)) : -1);
        };
        line->addWidget(box);
        fill();
        connect(&open, &OpenLevel::filesChanged, box, fill);
        connect(box, &QComboBox::activated, &open, [=, &open](int choice) { open.choose(index, choice); });
    }
    line->addStretch();
    return bar;
}

QWidget* Stage::makePrompt(OpenLevel& open) {
    auto* bar = new QWidget;
    bar->setObjectName("prompt");
    setStyleProperty(bar, "role", "bar");
    bar->hide();
    auto* question = makeParagraph("", "heading");
    auto* line = new QHBoxLayout(bar);
    line->setContentsMargins(8, 4, 8, 4);
    line->addWidget(question, 1);
    auto& preview = open.preview();
    connect(&preview, &Preview::momentChanged, bar, [=, this, &preview] {
        const auto prompt = preview.moment() ? preview.moment()->frame.prompt : std::nullopt;
        bar->setVisible(prompt.has_value());
        if (!prompt || question->text() == toQt(prompt->text))
            return;
        question->setText(toQt(prompt->text));
        qDeleteAll(bar->findChildren<QPushButton*>());
        for (const auto& answer : prompt->answers) {
            auto* button = new QPushButton(sentence(answer.name));
            button->setObjectName("answer " + button->text());
            button->setFocusPolicy(Qt::TabFocus);
            connect(button, &QPushButton::clicked, this, [this, &preview, bit = answer.value] {
                preview.setButtons(1U << bit);
                preview.setButtons(0);
                if (preview.mode() == PlayMode::Paused)
                    preview.step(1);
                viewport_->takeKeysForGame();
            });
            line->addWidget(button);
        }
    });
    return bar;
}

void Stage::showNote(const QString& text, bool isError) {
    using namespace std::chrono_literals;
    setStyleProperty(note_, "role", isError ? "errorNote" : "note");
    note_->setText(text);
    note_->setWordWrap(false);
    note_->ensurePolished();
    const int noteWidth = std::min(note_->sizeHint().width(), width() - 24);
    note_->setWordWrap(noteWidth < note_->sizeHint().width());
    note_->resize(noteWidth,
                  note_->wordWrap() ? note_->heightForWidth(noteWidth) : note_->sizeHint().height());
    note_->move((width() - noteWidth) / 2, height() - note_->height() - 88);
    note_->show();
    note_->raise();
    noteTimer_.start(isError ? 6s : 2500ms);
}

} // namespace diorama::editor
