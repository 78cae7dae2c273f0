#include "editor/viewport/pad.h"

#include "editor/play/bindings.h"

#include <QGuiApplication>
#include <QKeyEvent>

#include <algorithm>

namespace diorama::editor {
namespace {

/// The character that a US keyboard has in this key's place, or nothing.
QString characterAt(const QKeyEvent& event) {
    const auto platform = QGuiApplication::platformName();
    if (event.nativeScanCode() == 0 || platform == "cocoa")
        return {};
    const int code = static_cast<int>(event.nativeScanCode()) - (platform == "windows" ? 0 : 8);
    for (const auto& [first, row] :
         {std::pair(2, "1234567890-="), {16, "QWERTYUIOP[]"}, {30, "ASDFGHJKL;'`"}, {44, "ZXCVBNM,./"}})
        if (code >= first && code < first + static_cast<int>(qstrlen(row)))
            return QChar(row[code - first]);
    return {};
}

} // namespace

QString nameOf(const QKeyEvent& event) {
    if (auto character = characterAt(event); !character.isEmpty())
        return character;
    return event.key() == Qt::Key_Shift ? "Shift" : QKeySequence(event.key()).toString();
}

std::uint32_t buttonFor(const QKeyEvent& event, const Description& description) {
    const auto name = nameOf(event);
    const auto bindings = bindingsOf(description);
    const auto found = std::ranges::find(bindings, name, &Binding::key);
    return found == bindings.end() || name.isEmpty() ? 0 : 1U << (found - bindings.begin());
}

std::vector<LegendEntry> padLegend(const Description& description) {
    static const QStringList arrows{"Up", "Down", "Left", "Right"};
    const auto bindings = bindingsOf(description);
    QStringList directions;
    std::vector<LegendEntry> legend;
    for (const auto index : readingOrder(description)) {
        const auto& key = bindings[index].key;
        const auto title = titleOf(description.buttons[index]);
        if (key.isEmpty())
            continue;
        if (arrows.contains(title))
            directions << key;
        else
            legend.push_back({key.toStdString(), title.toStdString()});
    }
    if (!directions.isEmpty())
        legend.insert(legend.begin(),
                      {directions == arrows ? "Arrows" : directions.join(' ').toStdString(), "Move"});
    return legend;
}

} // namespace diorama::editor
