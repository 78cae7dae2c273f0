#include "plugins/srb2/lua/library/pattern.h"
#include "plugins/srb2/lua/library/standard.h"

#include <algorithm>
#include <cstdio>
#include <fmt/core.h>

namespace diorama::srb2::lua {
namespace {

/// From 1. A negative place counts from the end.
std::int64_t placeIn(std::string_view text, std::int64_t place) {
    return place < 0 ? std::max<std::int64_t>(place + std::ssize(text) + 1, 0) : place;
}

std::string_view slice(std::string_view text, std::int64_t first, std::int64_t last) {
    first = std::max<std::int64_t>(placeIn(text, first), 1);
    last = std::min(placeIn(text, last), std::ssize(text));
    return first > last
               ? ""
               : text.substr(static_cast<std::size_t>(first - 1), static_cast<std::size_t>(last - first + 1));
}

Value changeCase(Call& call, char first, char last) {
    std::string text(call.text(0));
    for (auto& letter : text)
        letter = letter >= first && letter <= last ? static_cast<char>(letter ^ ' ') : letter;
    return call.vm.string(text);
}

Value bytes(Call& call) {
    const auto first = placeIn(call.text(0), call.numberOr(1, 1));
    for (const char letter : slice(call.text(0), first, call.numberOr(2, static_cast<std::int32_t>(first)))) {
        call.vm.spend(1);
        call.vm.push(number(static_cast<std::uint8_t>(letter)));
    }
    return Value::none();
}

Value letters(Call& call) {
    std::string text;
    for (int index = 0; index < call.count; ++index) {
        if (call.number(index) < 0 || call.number(index) > 255)
            call.refuse(index, "from 0 to 255");
        text += static_cast<char>(call.number(index));
    }
    return call.vm.string(text);
}

Value repeat(Call& call) {
    const auto part = call.text(0);
    const auto size = part.size() * static_cast<std::size_t>(std::max(call.number(1), 0));
    call.vm.checkLength(size);
    std::string text;
    while (text.size() < size)
        text += part;
    return call.vm.string(text);
}

std::size_t searchStart(const Call& call) {
    const auto text = call.text(0);
    return static_cast<std::size_t>(
        std::clamp<std::int64_t>(placeIn(text, call.numberOr(2, 1)) - 1, 0, std::ssize(text)));
}

Value find(Call& call) {
    auto& vm = call.vm;
    const auto text = call.text(0);
    const auto wanted = call.text(1);
    vm.spend(wanted.size());
    const auto pushPlace = [&](std::size_t start, std::size_t end) {
        vm.push(number(static_cast<std::int64_t>(start) + 1));
        vm.push(number(static_cast<std::int64_t>(end)));
    };
    if (call.flag(3) || wanted.find_first_of("^$*+?.([%-") == std::string_view::npos) {
        for (auto at = searchStart(call); at + wanted.size() <= text.size(); ++at) {
            vm.spend(1 + wanted.size() / 32);
            if (text.substr(at).starts_with(wanted)) {
                pushPlace(at, at + wanted.size());
                return Value::none();
            }
        }
        return {};
    }
    TextPattern pattern(vm, wanted);
    if (!pattern.search(text, searchStart(call)))
        return {};
    pushPlace(pattern.start(), pattern.end());
    if (pattern.captureCount() > 0)
        pattern.pushCaptures();
    return Value::none();
}

Value match(Call& call) {
    TextPattern pattern(call.vm, call.text(1));
    if (!pattern.search(call.text(0), searchStart(call)))
        return {};
    pattern.pushCaptures();
    return Value::none();
}

/// Its state is the text, the pattern and where to go on.
Value nextMatch(Call& call) {
    auto& vm = call.vm;
    auto* state = vm.itemsOf(call.state());
    TextPattern pattern(vm, vm.textOf(state[1]), false);
    if (pattern.search(vm.textOf(state[0]), state[2].payload())) {
        state[2] = number(static_cast<std::int64_t>(std::max(pattern.end(), pattern.start() + 1)));
        pattern.pushCaptures();
    }
    return Value::none();
}

Value eachMatch(Call& call) {
    call.text(0);
    call.text(1);
    auto& state = call.vm.newTable();
    call.vm.setItems(state, 1, std::array{call[0], call[1], number(0)});
    return call.vm.native(nextMatch, &state);
}

void addReplacement(Call& call, const TextPattern& pattern, std::string& result) {
    auto& vm = call.vm;
    const auto whole = call.text(0).substr(pattern.start(), pattern.end() - pattern.start());
    if (call[2].isString() || call[2].isNumber()) {
        const auto model = call.text(2);
        vm.spend(model.size());
        for (std::size_t at = 0; at < model.size(); ++at) {
            const bool isEscaped = model[at] == '%';
            const char letter = isEscaped && ++at == model.size() ? '\0' : model[at];
            if (!isEscaped || letter < '0' || letter > '9')
                result += letter;
            else if (letter == '0')
                result += whole;
            else
                result += vm.toText(pattern.capture(static_cast<std::size_t>(letter - '1')));
            vm.checkLength(result.size());
        }
        return;
    }
    auto* const place = vm.top();
    vm.push(call[2]);
    if (call[2].isTable()) {
        *place = vm.index(call[2], pattern.capture(0));
    } else {
        pattern.pushCaptures();
        vm.call(place, 1);
    }
    vm.dropTo(place);
    if (!place->isTrue())
        result += whole;
    else if (place->isString() || place->isNumber())
        result += vm.toText(*place);
    else
        vm.fail(fmt::format("gsub cannot put {} into a string", describeType(*place)));
    vm.checkLength(result.size());
}

Value substitute(Call& call) {
    const auto text = call.text(0);
    TextPattern pattern(call.vm, call.text(1));
    if (!call[2].isTable() && !call[2].isFunction())
        call.text(2);
    const std::int64_t most = call.numberOr(3, static_cast<std::int32_t>(text.size() + 1));
    std::string result;
    std::int64_t count = 0;
    std::size_t copied = 0;
    for (std::size_t from = 0;
         count < most && !(pattern.isAnchored() && count > 0) && pattern.search(text, from); ++count) {
        result += text.substr(copied, pattern.start() - copied);
        addReplacement(call, pattern, result);
        copied = pattern.end();
        from = std::max(pattern.end(), pattern.start() + 1);
    }
    call.vm.push(call.vm.string(result += text.substr(copied)));
    return number(count);
}

std::string quoted(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text)
        if (letter == '\r' || letter == '\0')
            result += letter == '\r' ? "\\r" : "\\000";
        else if (letter == '"' || letter == '\\' || letter == '\n')
            result += {'\\', letter};
        else
            result += letter;
    return result + '"';
}

/// `style` is the `%`, the flags, and at most two digits each of width and precision.
std::string formatted(const Call& call, int index, const std::string& style, char kind) {
    const auto print = [&](std::string_view suffix, auto value) {
        std::array<char, 512> text{};
        std::snprintf(text.data(), text.size(), (style + std::string(suffix) + kind).c_str(), value);
        return std::string(text.data());
    };
    const auto isOneOf = [&](std::string_view kinds) { return kinds.find(kind) != std::string_view::npos; };
    if (isOneOf("diouxX"))
        return print("ll", static_cast<long long>(call.number(index)));
    if (isOneOf("eEfgG")) {
        auto text = print("", call.number(index) / 65536.0);
        // The user's locale must not show.
        std::ranges::replace(text, ',', '.');
        return text;
    }
    if (kind == 'c')
        return print("", call.number(index));
    if (kind == 'q')
        return quoted(call.text(index));
    if (kind != 's')
        call.vm.fail("this format has a '%' that means nothing");
    const std::string text(call.text(index));
    call.vm.spend(text.size() / 16);
    return text.size() >= 100 && style.find('.') == std::string::npos ? text : print("", text.c_str());
}

Value format(Call& call) {
    const auto model = call.text(0);
    std::string result;
    for (std::size_t at = 0, index = 1; at < model.size();) {
        const auto start = at;
        const auto skip = [&](std::string_view allowed, int most) {
            const auto before = at;
            while (most-- > 0 && at < model.size() && allowed.find(model[at]) != std::string_view::npos)
                ++at;
            return at != before;
        };
        if (!skip("%", 1) || model.substr(at).starts_with('%')) {
            result += model[at++];
            continue;
        }
        skip("-+ #0", 5);
        skip("0123456789", 2);
        if (skip(".", 1))
            skip("0123456789", 2);
        call.vm.spend(30);
        result += formatted(call, static_cast<int>(index++), std::string(model.substr(start, at - start)),
                            at < model.size() ? model[at] : '\0');
        call.vm.checkLength(result.size());
        ++at;
    }
    return call.vm.string(result);
}

constexpr Native functions[] = {
    {"string.len(text)", "How many bytes it has.",
     [](Call& call) { return number(std::ssize(call.text(0))); }},
    {"string.sub(text, first, last)", "A part of it. Negative places count from the end.",
     [](Call& call) { return call.vm.string(slice(call.text(0), call.number(1), call.numberOr(2, -1))); }},
    {"string.upper(text)", "In capitals.", [](Call& call) { return changeCase(call, 'a', 'z'); }},
    {"string.lower(text)", "In small letters.", [](Call& call) { return changeCase(call, 'A', 'Z'); }},
    {"string.reverse(text)", "Backwards.",
     [](Call& call) {
         const auto text = call.text(0);
         return call.vm.string(std::string(text.rbegin(), text.rend()));
     }},
    {"string.rep(text, count)", "So many times over.", repeat},
    {"string.byte(text, first, last)", "The codes of these letters.", bytes},
    {"string.char(...)", "The text of these codes.", letters},
    {"string.format(format, ...)", "As C's printf; %f prints a fixed-point number.", format},
    {"string.find(text, pattern, start, plain)", "Where it first matches, and the captures; or nil.", find},
    {"string.match(text, pattern, start)", "The captures of its first match, or nil.", match},
    {"string.gmatch(text, pattern)", "For a loop over every match.", eachMatch},
    {"string.gmatch", "", nextMatch},
    {"string.gsub(text, pattern, replacement, most)", "The text with its matches replaced, and their count.",
     substitute},
};

} // namespace

std::span<const Native> stringFunctions() {
    return functions;
}

} // namespace diorama::srb2::lua
