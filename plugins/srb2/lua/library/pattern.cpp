#include "plugins/srb2/lua/library/pattern.h"

#include <algorithm>

namespace diorama::srb2::lua {
namespace {

using Letters = std::bitset<256>;

constexpr auto nowhere = std::string_view::npos;
constexpr std::size_t mostCaptures = 32, mostChoices = 200, longestPattern = 1 << 16;

std::size_t codeOf(char letter) {
    return static_cast<std::uint8_t>(letter);
}

/// From pairs of a first and a last letter.
Letters lettersIn(std::string_view ranges) {
    Letters letters;
    for (std::size_t at = 0; at + 1 < ranges.size(); at += 2)
        for (auto code = codeOf(ranges[at]); code <= codeOf(ranges[at + 1]); ++code)
            letters.set(code);
    return letters;
}

/// What `%` and this letter stand for.
Letters classOf(char letter) {
    using namespace std::string_view_literals;
    constexpr std::string_view names = "acdlpsuwxz";
    static const std::array classes = {lettersIn("azAZ"),  lettersIn("\0\x1F\x7F\x7F"sv), lettersIn("09"),
                                       lettersIn("az"),    lettersIn("!/:@[`{~"),         lettersIn("\t\r  "),
                                       lettersIn("AZ"),    lettersIn("09azAZ"),           lettersIn("09afAF"),
                                       lettersIn("\0\0"sv)};
    const bool isCapital = letter >= 'A' && letter <= 'Z';
    const auto found = names.find(isCapital ? static_cast<char>(letter | ' ') : letter);
    return found == nowhere ? Letters().set(codeOf(letter)) : isCapital ? ~classes[found] : classes[found];
}

bool skip(std::string_view& rest, char letter) {
    const bool isThere = rest.starts_with(letter);
    rest.remove_prefix(isThere);
    return isThere;
}

} // namespace

char TextPattern::take(std::string_view& rest) const {
    if (rest.empty())
        vm_.fail("malformed pattern: it ends after '%' or inside '['");
    const char letter = rest.front();
    rest.remove_prefix(1);
    return letter;
}

// After the `[`. A `]` that comes first stands for itself.
TextPattern::Letters TextPattern::readSet(std::string_view& rest) const {
    const bool isInverted = skip(rest, '^');
    Letters letters;
    do {
        const char first = take(rest);
        if (first == '%') {
            letters |= classOf(take(rest));
        } else if (rest.size() > 1 && rest[0] == '-' && rest[1] != ']') {
            letters |= lettersIn(std::string{first, rest[1]});
            rest.remove_prefix(2);
        } else {
            letters.set(codeOf(first));
        }
    } while (!skip(rest, ']'));
    return isInverted ? ~letters : letters;
}

TextPattern::Step TextPattern::readEscape(std::string_view& rest,
                                          const std::vector<std::size_t>& open) const {
    const char letter = take(rest);
    if (letter == 'b')
        return {.kind = Step::Kind::Balance, .opener = take(rest), .closer = take(rest)};
    if (letter == 'f') {
        if (!skip(rest, '['))
            vm_.fail("malformed pattern: '%f' needs a '['");
        return {Step::Kind::Frontier, readSet(rest)};
    }
    if (letter < '0' || letter > '9')
        return {Step::Kind::Letter, classOf(letter)};
    const auto capture = static_cast<std::size_t>(letter - '1');
    if (capture >= captures_.size() || std::ranges::count(open, capture))
        vm_.fail("malformed pattern: it repeats a capture that it has not made");
    return {.kind = Step::Kind::Repeat, .capture = capture};
}

TextPattern::TextPattern(Machine& vm, std::string_view written, bool mayAnchor) : vm_(vm) {
    auto rest = written.substr(0, written.find('\0'));
    vm.spend(20 + 10 * written.size());
    isAnchored_ = mayAnchor && skip(rest, '^');
    std::vector<std::size_t> open;
    for (std::size_t choices = 0; !rest.empty();) {
        Step step;
        if (const char letter = take(rest); letter == '(') {
            step = {.kind = Step::Kind::Open, .capture = captures_.size()};
            open.push_back(captures_.size());
            captures_.push_back({.isPosition = rest.starts_with(')')});
        } else if (letter == ')') {
            if (open.empty())
                vm.fail("malformed pattern: a ')' has no '('");
            step = {.kind = Step::Kind::Close, .capture = open.back()};
            open.pop_back();
        } else if (letter == '$' && rest.empty()) {
            step.kind = Step::Kind::End;
        } else if (letter == '%') {
            step = readEscape(rest, open);
        } else {
            step.letters = letter == '['   ? readSet(rest)
                           : letter == '.' ? ~Letters()
                                           : Letters().set(codeOf(letter));
        }
        if (step.kind == Step::Kind::Letter && rest.substr(0, 1).find_first_of("?*+-") != nowhere) {
            step.count = take(rest);
            ++choices;
        }
        steps_.push_back(step);
        if (choices > mostChoices || captures_.size() > mostCaptures || steps_.size() > longestPattern)
            vm.fail("this pattern is too complex");
    }
    if (!open.empty())
        vm.fail("malformed pattern: a '(' has no ')'");
}

std::size_t TextPattern::pass(const Step& step, std::size_t at) {
    const auto letterAt = [&](std::size_t place) { return place < text_.size() ? codeOf(text_[place]) : 0; };
    switch (step.kind) {
    case Step::Kind::Letter: return at < text_.size() && step.letters[letterAt(at)] ? at + 1 : nowhere;
    case Step::Kind::Open: return captures_[step.capture].start = at;
    case Step::Kind::Close: return captures_[step.capture].end = at;
    case Step::Kind::End: return at == text_.size() ? at : nowhere;
    case Step::Kind::Frontier:
        return !step.letters[letterAt(at - 1)] && step.letters[letterAt(at)] ? at : nowhere;
    case Step::Kind::Repeat: {
        const auto& capture = captures_[step.capture];
        const auto earlier = text_.substr(capture.start, capture.end - capture.start);
        vm_.spend(earlier.size() / 16);
        return !capture.isPosition && text_.substr(at).starts_with(earlier) ? at + earlier.size() : nowhere;
    }
    case Step::Kind::Balance: break;
    }
    if (!text_.substr(at).starts_with(step.opener))
        return nowhere;
    for (std::size_t depth = 1; ++at < text_.size(); vm_.spend(1)) {
        if (text_[at] == step.closer && --depth == 0)
            return at + 1;
        depth += text_[at] == step.opener && text_[at] != step.closer;
    }
    return nowhere;
}

bool TextPattern::matchFrom(std::size_t place, std::size_t at) {
    for (; place < steps_.size() && steps_[place].count == 0; ++place) {
        vm_.spend(2);
        at = pass(steps_[place], at);
        if (at == nowhere)
            return false;
    }
    if (place == steps_.size()) {
        end_ = at;
        return true;
    }
    const auto& step = steps_[place];
    vm_.spend(4);
    if (step.count == '-') {
        while (at != nowhere && !matchFrom(place + 1, at))
            at = pass(step, at);
        return at != nowhere;
    }
    std::size_t taken = 0;
    while ((step.count != '?' || taken == 0) && pass(step, at + taken) != nowhere)
        ++taken;
    vm_.spend(taken);
    for (const std::size_t fewest = step.count == '+'; taken + 1 > fewest; --taken)
        if (matchFrom(place + 1, at + taken))
            return true;
    return false;
}

bool TextPattern::matchesAt(std::string_view text, std::size_t start) {
    text_ = text;
    start_ = start;
    return matchFrom(0, start);
}

bool TextPattern::search(std::string_view text, std::size_t from) {
    for (; from <= text.size(); ++from)
        if (const bool matches = matchesAt(text, from); matches || isAnchored_)
            return matches;
    return false;
}

Value TextPattern::capture(std::size_t index) const {
    if (index >= std::max<std::size_t>(captures_.size(), 1))
        vm_.fail("the pattern has no such capture");
    const auto part = captures_.empty() ? Capture{start_, end_} : captures_[index];
    return part.isPosition ? number(static_cast<std::int64_t>(part.start) + 1)
                           : vm_.string(text_.substr(part.start, part.end - part.start));
}

void TextPattern::pushCaptures() const {
    for (std::size_t index = 0; index < std::max<std::size_t>(captures_.size(), 1); ++index)
        vm_.push(capture(index));
}

} // namespace diorama::srb2::lua
