#include "plugins/sm64/source/commands.h"

#include "core/base/numbers.h"
#include "core/base/text_file.h"
#include "plugins/sm64/source/tables.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

CommandForm readForm(std::string_view line) {
    CommandForm form{.isHackerOnly = line.starts_with('!')};
    line.remove_prefix(form.isHackerOnly ? 1 : 0);
    const auto open = line.find('(');
    form.name = line.substr(0, open);
    for (const auto& name : splitList(line.substr(open + 1, line.find(')') - open - 1), ','))
        form.operands.push_back({name});
    int position = 0;
    for (const auto& part : splitList(line.substr(line.find('=') + 2), ' ')) {
        const auto colon = part.find(':');
        const bool isFixed = colon == std::string::npos;
        const int bits = isFixed ? 8 : static_cast<int>(parseInteger(part.substr(colon + 1)).value_or(32));
        const int shift = 32 - position % 32 - bits;
        form.words.resize(position / 32 + 1);
        position += bits;
        if (isFixed) {
            form.words.back() |= static_cast<std::uint32_t>(parseInteger("0x" + part).value_or(0)) << shift;
            continue;
        }
        auto& operand = *std::ranges::find(form.operands, part.substr(0, colon), &Operand::name);
        operand = {operand.name, form.words.size() - 1, shift, bits, part.ends_with('&')};
    }
    return form;
}

std::vector<CommandForm> readSection(std::string_view heading) {
    std::vector<CommandForm> forms;
    bool isInside = false;
    for (const auto& line : splitList(resourceText("commands.txt"), '\n'))
        if (line.starts_with('['))
            isInside = line == heading;
        else if (isInside && !line.empty())
            forms.push_back(readForm(line));
    return forms;
}

std::string wordExpression(const CommandForm& form, std::size_t word) {
    auto text = fmt::format("0x{:X}u", form.words[word]);
    for (const auto& operand : form.operands) {
        if (operand.word != word || operand.bits == 0)
            continue;
        if (operand.isAddress)
            return fmt::format("(u32) __builtin_external({})", operand.name);
        text += fmt::format(" | ((u32) ({}) & 0x{:X}) << {}", operand.name, operand.mask(), operand.shift);
    }
    return text;
}

} // namespace

const std::vector<CommandForm>& commandForms(ArrayKind kind) {
    static const auto level = readSection("[level]");
    static const auto behavior = readSection("[behavior]");
    return kind == ArrayKind::LevelScript ? level : behavior;
}

const CommandForm* findForm(ArrayKind kind, std::string_view name) {
    const auto& forms = commandForms(kind);
    const auto found = std::ranges::find(forms, name, &CommandForm::name);
    return found == forms.end() ? nullptr : &*found;
}

std::string commandMacros(ArrayKind kind) {
    std::string header;
    for (const auto& form : commandForms(kind)) {
        std::vector<std::string> parameters;
        for (const auto& operand : form.operands)
            parameters.push_back(operand.name);
        std::vector<std::string> words;
        for (std::size_t word = 0; word < form.words.size(); ++word)
            words.push_back(wordExpression(form, word));
        header += fmt::format("#define {}({}) {}\n", form.name, joinList(parameters), joinList(words));
    }
    return header;
}

} // namespace diorama::sm64
