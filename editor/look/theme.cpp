#include "editor/look/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QFontInfo>
#include <QPalette>
#include <QSettings>

#include <numeric>

namespace diorama::editor {
namespace {

const Theme* current = &darkTheme();

constexpr auto styleSheet = R"(
QMainWindow::separator, QSplitter::handle { background: @line; width: 1px; height: 1px; }
QMenuBar, QStatusBar { background: @window; }
QMenuBar::item { padding: 4px 8px; background: transparent; }
QMenuBar::item:selected, QMenu::item:selected { background: @selected; color: @text; }
QMenu { background: @raised; border: 1px solid @line; padding: 4px; }
QMenu::item { padding: 4px 24px 4px 8px; }
QMenu::item:disabled { color: @quiet; }
QMenu::separator { height: 1px; background: @line; margin: 4px; }
QToolBar { background: @window; border: 0; border-bottom: 1px solid @line; padding: 4px; spacing: 2px; }
QToolBar::separator { background: @line; width: 1px; margin: 4px 6px; }
QToolButton { border: 1px solid transparent; border-radius: 4px; padding: 4px; background: transparent; }
QToolButton:hover { background: @raised; border-color: @line; }
QToolButton:checked { background: @selected; border-color: @accent; }
QToolButton[small="true"] { padding: 1px; }
QStatusBar { border-top: 1px solid @line; }
QStatusBar::item { border: 0; }
QStatusBar QLabel { color: @faint; padding: 0 8px; }
QToolTip { background: @raised; color: @text; border: 1px solid @line; padding: 4px; }
QLineEdit { background: @field; border: 1px solid @line; border-radius: 4px; padding: 2px 4px; min-height: 18px; }
QLineEdit:focus { border-color: @accent; }
QLineEdit:read-only { background: transparent; color: @faint; }
QLineEdit[invalid="true"] { border-color: @error; }
QComboBox QLineEdit { border: 0; padding: 0; background: transparent; }
QCheckBox::indicator:unchecked { background: @field; border: 1px solid @quiet; border-radius: 2px; width: 12px; height: 12px; }
QToolButton[role="link"] { color: @accent; padding: 2px 0; background: transparent; border-color: transparent; }
QComboBox { min-height: 22px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QAbstractItemView, QScrollArea, [role="panel"] { background: @panel; border: 0; outline: 0; }
QTreeView::item { height: 24px; border: 0; }
QTreeView::item:first { padding-left: 4px; }
QAbstractScrollArea::corner { background: transparent; border: 0; }
QAbstractItemView::item:hover { background: @raised; }
QAbstractItemView::item:selected { background: @selected; color: @text; }
QTableView { gridline-color: @line; }
QHeaderView, QHeaderView::section, QTableCornerButton::section { background: @window; color: @faint; border: 0; }
QHeaderView::section { padding: 4px 8px; }
QPlainTextEdit { background: @field; border: 0; }
QTabWidget::pane { border: 0; }
QTabWidget::right-corner { right: 2px; }
QTabBar { background: @window; qproperty-drawBase: 0; }
QTabBar::tab { background: @window; color: @faint; padding: 4px 12px; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QTabBar QToolButton { background: @window; padding: 0; }
QScrollBar { background: transparent; border: 0; }
QScrollBar:vertical { width: 12px; }
QScrollBar:horizontal { height: 12px; }
QScrollBar::handle { background: @quiet; border-radius: 3px; margin: 3px; min-width: 16px; min-height: 16px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
[role="faint"] { color: @faint; }
[role="heading"] { font-weight: 600; }
[role="error"] { color: @error; }
[role="caution"] { color: @warning; }
[role="code"] { background: @field; border-radius: 4px; padding: 4px; }
[role="dockTitle"] { font-weight: 600; padding: 4px 8px 2px; border: 0; border-bottom: 2px solid transparent; }
[role="dockTitle"][stacked="true"] { border-bottom-color: @accent; }
QToolButton[role="dockTab"] { color: @faint; border: 0; border-radius: 0; padding: 4px; }
QToolButton[role="dockTab"]:hover { color: @text; }
QMainWindow > QTabBar::tab { height: 0; padding: 0; margin: 0; border: 0; }
QLineEdit[role="live"] { color: @playing; background: transparent; }
[role="live"] { color: @playing; }
[role="rule"] { background: @line; }
[role="bar"] { background: @window; border-bottom: 1px solid @line; }
[role="banner"] { background: @raised; color: @warning; padding: 4px 8px; }
[role="popup"] { background: @panel; border: 1px solid @line; }
[role="note"], [role="errorNote"] { background: @raised; border: 1px solid @accent; padding: 8px 12px; }
[role="errorNote"] { border-color: @error; }
QToolButton[role="card"] { background: @panel; border: 1px solid @line; border-radius: 8px; padding: 12px; }
QToolButton[role="card"]:hover, QToolButton[role="card"]:focus { border-color: @accent; }
)";

QPalette paletteFor(const Theme& colours) {
    QPalette palette(colours.raised, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.quietIcon);
    }
    palette.setColor(QPalette::Base, colours.field);
    palette.setColor(QPalette::AlternateBase, colours.panel);
    palette.setColor(QPalette::Highlight, colours.selected);
    palette.setColor(QPalette::PlaceholderText, colours.faintText);
    palette.setColor(QPalette::Link, colours.accent);
    return palette;
}

QString styleSheetFor(const Theme& colours) {
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@window", colours.window},   {"@panel", colours.panel},     {"@field", colours.field},
        {"@raised", colours.raised},   {"@line", colours.line},       {"@text", colours.text},
        {"@faint", colours.faintText}, {"@accent", colours.accent},   {"@selected", colours.selected},
        {"@error", colours.error},     {"@warning", colours.warning}, {"@playing", colours.playing},
        {"@quiet", colours.quietIcon}};
    QString sheet = styleSheet;
    for (const auto& [name, colour] : names)
        sheet.replace(name, colour.name());
    return sheet;
}

} // namespace

const Theme& darkTheme() {
    static const Theme colours{.window = 0x1B1D23,
                               .panel = 0x22252C,
                               .field = 0x17191E,
                               .raised = 0x2D313A,
                               .line = 0x363B46,
                               .text = 0xE4E7ED,
                               .faintText = 0xA3AAB8,
                               .quietIcon = 0x727A89,
                               .accent = 0x6CB0FF,
                               .selected = 0x283E5E,
                               .error = 0xFF8585,
                               .warning = 0xF2C55C,
                               .playing = 0x5FD68B,
                               .keyword = 0xCB9CF7,
                               .typeName = 0x6FCFE0,
                               .number = 0xF5B073,
                               .quoted = 0x9FD78A,
                               .comment = 0x929BAB,
                               .directive = 0xF08FB0,
                               .canvas = 0x121318,
                               .sky = 0x2B3A52};
    return colours;
}

const Theme& lightTheme() {
    static const Theme colours{.window = 0xEEF0F3,
                               .panel = 0xF8F9FB,
                               .field = 0xFFFFFF,
                               .raised = 0xFFFFFF,
                               .line = 0xD0D5DD,
                               .text = 0x1D222B,
                               .faintText = 0x565E6C,
                               .quietIcon = 0x878F9C,
                               .accent = 0x145FC2,
                               .selected = 0xD3E4FB,
                               .error = 0xBE2028,
                               .warning = 0x855A00,
                               .playing = 0x11733A,
                               .keyword = 0x7B32BF,
                               .typeName = 0x0A6C80,
                               .number = 0xA34A00,
                               .quoted = 0x2A701A,
                               .comment = 0x626B79,
                               .directive = 0xB02560,
                               .canvas = 0xC9CED7,
                               .sky = 0xB4D0EC};
    return colours;
}

const Theme& theme() {
    return *current;
}

ThemeChoice savedThemeChoice() {
    return static_cast<ThemeChoice>(std::clamp(QSettings().value("theme").toInt(), 0, 2));
}

void applyTheme(ThemeChoice choice) {
    // Asked once, before our own palette hides the answer.
    static const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    const bool isDark = choice == ThemeChoice::System ? systemIsDark : choice == ThemeChoice::Dark;
    current = isDark ? &darkTheme() : &lightTheme();
    if (choice != savedThemeChoice())
        QSettings().setValue("theme", static_cast<int>(choice));
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteFor(*current));
    qApp->setStyleSheet(styleSheetFor(*current));
}

QFont codeFont() {
    auto font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(QFontInfo(QApplication::font()).pointSizeF());
    return font;
}

QColor ink::of(ShapeRole role) {
    switch (role) {
    case ShapeRole::Hitbox: return {70, 240, 200};
    case ShapeRole::Hurtbox: return {255, 110, 150};
    case ShapeRole::Range: return {255, 200, 70};
    case ShapeRole::Area: return {190, 150, 255};
    case ShapeRole::Screen: return {255, 255, 255};
    case ShapeRole::Activation: break;
    }
    return {150, 185, 255};
}

QColor ink::of(PlanLineKind kind) {
    switch (kind) {
    case PlanLineKind::Wall: return {255, 255, 255};
    case PlanLineKind::Step: return {200, 208, 222};
    case PlanLineKind::Special: return {130, 235, 150};
    case PlanLineKind::Boundary: break;
    }
    return {128, 136, 150};
}

QColor ink::of(SurfaceKind kind) {
    switch (kind) {
    case SurfaceKind::Solid: return {70, 130, 255};
    case SurfaceKind::Slope: return {60, 220, 255};
    case SurfaceKind::Platform: return {120, 235, 110};
    case SurfaceKind::Ladder: return {255, 215, 70};
    case SurfaceKind::Hazard: return {255, 70, 70};
    case SurfaceKind::Other: break;
    }
    return {215, 130, 255};
}

QColor ink::ofType(std::string_view type) {
    // Neighbouring numbers land far apart on the wheel.
    const auto hash = std::accumulate(type.begin(), type.end(), 0U,
                                      [](unsigned sum, unsigned char letter) { return sum * 31 + letter; });
    return QColor::fromHsv(static_cast<int>(hash * 137 % 360), 120, 240);
}

} // namespace diorama::editor
