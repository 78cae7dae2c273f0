#include "editor/viewport/pad.h"

#include "editor/model/qt_text.h"

#include <QGuiApplication>
#include <QKeyEvent>

namespace diorama::editor {
namespace {

/// The letter that a US keyboard has in this key's place, or nothing.
QString letterAt(const QKeyEvent& event) {
    const auto platform = QGuiApplication::platformName();
    if (event.nativeScanCode() == 0 || platform == "cocoa")
        return {};
    const int code = static_cast<int>(event.nativeScanCode()) - (platform == "windows" ? 0 : 8);
    for (const auto& [first, row] : {std::pair(16, "QWERTYUIOP"), {30, "ASDFGHJKL;"}, {44, "ZXCVBNM"}})
        if (code >= first && code < first + static_cast<int>(qstrlen(row)))
            return QChar(row[code - first]);
    return {};
}

} // namespace

QString nameOf(const QKeyEvent& event) {
    if (auto letter = letterAt(event); !letter.isEmpty())
        return letter;
    return event.key() == Qt::Key_Shift ? "Shift" : QKeySequence(event.key()).toString();
}

std::uint32_t buttonFor(const QKeyEvent& event, std::span<const Button> buttons) {
    const auto found = std::ranges::find(buttons, nameOf(event).toStdString(), &Button::key);
    return found == buttons.end() ? 0 : 1U << (found - buttons.begin());
}

std::vector<std::string> padLegend(std::span<const Button> buttons) {
    std::vector<std::string> legend;
    bool hasArrows = false;
    for (auto button = buttons.rbegin(); button != buttons.rend(); ++button) {
        if (toQt(button->key).compare(toQt(button->name), Qt::CaseInsensitive) == 0 && button->key.size() > 1)
            hasArrows = true;
        else
            legend.push_back(
                fmt::format("{} is {}", button->key, toQt(button->name).replace('_', ' ').toStdString()));
    }
    if (hasArrows)
        legend.insert(legend.begin(), "Arrows");
    return legend;
}

} // namespace diorama::editor
