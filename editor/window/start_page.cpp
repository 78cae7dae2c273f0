#include "editor/window/start_page.h"

#include "core/base/readers.h"
#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/window/commands.h"
#include "editor/window/remembered.h"

#include <QDir>
#include <QPushButton>

#include <utility>

namespace diorama::editor {
namespace {

/// Reads its picture only once it is seen, which it never is when the program starts on a level.
class Card : public QToolButton {
public:
    explicit Card(FileId picture) : picture_(picture) {
        // A button with no icon would leave no room for one.
        setIcon(editor::icon("map"));
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        if (const auto bytes = picture_ ? DiskReader().read(std::exchange(picture_, {})) : nullptr)
            setIcon(QPixmap::fromImage(QImage::fromData(QByteArray::fromStdString(*bytes))));
        QToolButton::paintEvent(event);
    }

private:
    FileId picture_;
};

QToolButton* makeCard(const Description& description, const QSize& pictureSize) {
    auto* card = new Card(FileId(":/" + description.starterFolder + ".png"));
    card->setProperty("role", "card");
    card->setObjectName("starter " + toQt(description.id));
    card->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    card->setIconSize(pictureSize);
    card->setText(toQt(description.title) + " starter level");
    card->setCursor(Qt::PointingHandCursor);
    return card;
}

} // namespace

StartPage::StartPage(Engines engines, const Commands& commands) {
    auto* title = makeLabel("Diorama", "heading");
    auto font = title->font();
    font.setPointSizeF(font.pointSizeF() * 2.6);
    title->setFont(font);

    constexpr int cardsAcross = 3;
    auto* cards = new QGridLayout;
    cards->setSpacing(12);
    for (const auto* engine : engines) {
        auto* card =
            makeCard(engine->describe(), engines.size() < cardsAcross ? QSize(384, 216) : QSize(256, 144));
        connect(card, &QToolButton::clicked, this, [=, this] { Q_EMIT starterChosen(engine); });
        cards->addWidget(card, cards->count() / cardsAcross, cards->count() % cardsAcross);
    }

    auto* own = makeColumn(nullptr, 0, 8);
    own->addWidget(makeLabel("New here?", "heading"));
    auto* tutorial = new QPushButton("Ten-Minute Tutorial");
    tutorial->setObjectName("tutorial");
    tutorial->setMinimumSize(240, 32);
    connect(tutorial, &QPushButton::clicked, commands["tutorial"], &QAction::trigger);
    own->addWidget(tutorial);
    own->addSpacing(16);
    own->addWidget(makeLabel("Your own game", "heading"));
    for (const auto* id : {"open", "openFolder", "new"}) {
        auto* button = new QPushButton(commands[id]->text().remove('&'));
        button->setMinimumSize(240, 32);
        connect(button, &QPushButton::clicked, commands[id], &QAction::trigger);
        own->addWidget(button);
    }
    own->addWidget(makeLabel("Or drop a file or a folder here.", "faint"));
    own->addSpacing(16);
    own->addWidget(makeLabel("Recent", "heading"));
    const auto recent = recentLevels();
    if (recent.isEmpty())
        own->addWidget(makeLabel("Levels that you open are listed here.", "faint"));
    for (const auto& paths : recent.first(std::min<qsizetype>(recent.size(), 5))) {
        auto* button = new QToolButton;
        button->setText(fontMetrics().elidedText(recentTitle(paths), Qt::ElideLeft, 220));
        button->setToolTip(plainTip(QDir::toNativeSeparators(paths.front())));
        connect(button, &QToolButton::clicked, this, [=, this] { Q_EMIT recentChosen(paths); });
        own->addWidget(button);
    }
    own->addStretch();

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(32);
    grid->addWidget(title, 1, 1, 1, 2);
    grid->addWidget(
        makeLabel("Place objects, press Play, and tune hitboxes and behaviours while the level runs.",
                  "faint"),
        2, 1, 1, 2);
    grid->setRowMinimumHeight(3, 16);
    grid->addLayout(cards, 4, 1);
    grid->addLayout(own, 4, 2);
    grid->setRowStretch(0, 2);
    grid->setRowStretch(5, 3);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(3, 1);
}

} // namespace diorama::editor
