#include "editor/play/bindings.h"

#include "editor/model/qt_text.h"

#include <QHash>
#include <QSettings>

#include <algorithm>
#include <numeric>

namespace diorama::editor {
namespace {

using Names = QHash<QString, QString>;

QString groupOf(const Description& description) {
    return "bindings/" + toQt(description.id);
}

/// A button that a gamepad has too gets its namesake, and the others go by the place of their keys.
std::vector<Binding> usualBindings(const Description& description) {
    static const Names byName{{"a", "a"},
                              {"b", "b"},
                              {"x", "x"},
                              {"y", "y"},
                              {"l", "leftshoulder"},
                              {"r", "rightshoulder"},
                              {"start", "start"},
                              {"select", "back"},
                              {"z", "lefttrigger"}};
    static const Names byKey{
        {"Up", "dpup"}, {"Down", "dpdown"}, {"Left", "dpleft"}, {"Right", "dpright"},  {"X", "a"},
        {"Z", "x"},     {"C", "b"},         {"V", "x"},         {"A", "leftshoulder"}, {"D", "rightshoulder"},
        {"Y", "y"},     {"N", "back"}};
    std::vector<Binding> bindings;
    for (const auto& button : description.buttons)
        bindings.push_back({toQt(button.key), byName.value(toQt(button.name).toLower())});
    for (auto& binding : bindings)
        if (const auto control = byKey.value(binding.key);
            binding.control.isEmpty() && std::ranges::count(bindings, control, &Binding::control) == 0)
            binding.control = control;
    return bindings;
}

} // namespace

std::vector<Binding> bindingsOf(const Description& description) {
    auto bindings = usualBindings(description);
    QSettings settings;
    settings.beginGroup(groupOf(description));
    for (std::size_t index = 0; index < bindings.size(); ++index)
        if (const auto saved = settings.value(toQt(description.buttons[index].name)).toStringList();
            saved.size() == 2)
            bindings[index] = {saved[0], saved[1]};
    return bindings;
}

void rebind(const Description& description, std::size_t button, QString Binding::* part,
            const QString& value) {
    auto bindings = bindingsOf(description);
    const auto replaced = bindings.at(button).*part;
    QSettings settings;
    settings.beginGroup(groupOf(description));
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        auto& binding = bindings[index];
        if (index != button && (value.isEmpty() || binding.*part != value))
            continue;
        binding.*part = index == button ? value : replaced;
        settings.setValue(toQt(description.buttons[index].name), QStringList{binding.key, binding.control});
    }
}

void restoreBindings(const Description& description) {
    QSettings().remove(groupOf(description));
}

std::vector<std::size_t> readingOrder(const Description& description) {
    static const auto usualKeys = QString("Up Down Left Right X Z C V S A D Q W E Return Shift").split(' ');
    std::vector<std::size_t> order(description.buttons.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        const auto rank = usualKeys.indexOf(toQt(description.buttons[index].key));
        return rank < 0 ? usualKeys.size() : rank;
    });
    return order;
}

QString titleOf(const Button& button) {
    auto words = toQt(button.name).toLower().split('_', Qt::SkipEmptyParts);
    for (auto& word : words)
        word[0] = word[0].toUpper();
    return words.join(' ');
}

QString titleOfControl(const QString& control) {
    static const Names titles{{"dpup", "D-pad up"},
                              {"dpdown", "D-pad down"},
                              {"dpleft", "D-pad left"},
                              {"dpright", "D-pad right"},
                              {"leftshoulder", "Left shoulder"},
                              {"rightshoulder", "Right shoulder"},
                              {"lefttrigger", "Left trigger"},
                              {"righttrigger", "Right trigger"},
                              {"leftstick", "Left stick, pressed"},
                              {"rightstick", "Right stick, pressed"},
                              {"-rightx", "Right stick left"},
                              {"+rightx", "Right stick right"},
                              {"-righty", "Right stick up"},
                              {"+righty", "Right stick down"}};
    return titles.value(control, control.left(1).toUpper() + control.mid(1));
}

} // namespace diorama::editor
