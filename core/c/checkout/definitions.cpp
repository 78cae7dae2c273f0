#include "core/c/checkout/definitions.h"

#include "core/base/text.h"
#include "core/c/preprocess/backslashes.h"

#include <algorithm>
#include <array>
#include <span>

namespace diorama::c {
namespace {

constexpr auto npos = std::string_view::npos;
/// No declaration's head is longer, and text that is not C must not take quadratic time.
constexpr std::size_t maxHeadWords = 512;
constexpr std::size_t longestWord = 256, deepestScope = 16, deepestBranch = 256, mostDefinitions = 250'000;

bool isNameCharacter(char character) {
    return character == '_' || (character >= '0' && character <= '9') ||
           ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

bool isName(std::string_view word) {
    return isNameCharacter(word[0]) && (word[0] < '0' || word[0] > '9');
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool isMacroLike(std::string_view word) {
    return std::ranges::none_of(word, [](char character) { return character >= 'a' && character <= 'z'; });
}

class Outliner {
public:
    explicit Outliner(std::string_view text) : text_(text) {}

    SourceOutline run() {
        while (at_ < text_.size() && outline_.definitions.size() + outline_.includes.size() < mostDefinitions)
            step();
        return std::move(outline_);
    }

private:
    using Words = std::vector<std::string_view>;

    struct State {
        /// Of the braces that are being passed over.
        int depth = 0;
        /// One for each open namespace or linkage block.
        std::vector<std::string_view> scopes;
        /// The declaration so far, without the contents of braces and initial values.
        Words head;
        bool isInValue = false;
        int brackets = 0;
    };

    void skipPast(std::string_view end) {
        const auto found = text_.find(end, at_);
        at_ = found == npos ? text_.size() : found + end.size();
    }

    void step() {
        const auto start = at_;
        const auto first = text_[at_++];
        const auto second = at_ < text_.size() ? text_[at_] : '\0';
        if (first == '/' && second == '/') {
            at_ = logicalLineEnd(text_, at_);
        } else if (first == '/' && second == '*') {
            ++at_;
            skipPast("*/");
        } else if (first == '#') {
            readDirective();
        } else if (first == '"' || first == '\'') {
            while (at_ < text_.size() && text_[at_] != first && text_[at_] != '\n' && text_[at_] != '\r')
                at_ += text_[at_] != '\\' ? 1 : text_.substr(at_ + 1, 2) == "\r\n" ? 3 : 2;
            at_ = std::min(at_ + 1, text_.size());
            take(text_.substr(start, 1));
        } else if (state_.depth > 0) {
            state_.depth += static_cast<int>(first == '{') - static_cast<int>(first == '}');
        } else if (isNameCharacter(first) || (first == ':' && second == ':')) {
            at_ += first == ':' ? 1 : 0;
            while (first != ':' && at_ < text_.size() && isNameCharacter(text_[at_]))
                ++at_;
            take(text_.substr(start, std::min(at_ - start, longestWord)));
        } else if (first > ' ' && first < '\x7F') {
            take(text_.substr(start, 1));
        }
    }

    void readDirective() {
        const auto start = at_;
        at_ = logicalLineEnd(text_, start);
        const auto line = trim(text_.substr(start, at_ - start));
        if (const auto comment = line.rfind("/*"); comment != npos && line.find("*/", comment) == npos)
            skipPast("*/");
        // Each branch starts as the first did, or one that opens a brace would be counted twice.
        if (line.starts_with("if") && branches_.size() < deepestBranch) {
            branches_.push_back(state_);
        } else if (line.starts_with("el") && !branches_.empty()) {
            state_ = branches_.back();
        } else if (line.starts_with("endif") && !branches_.empty()) {
            branches_.pop_back();
        } else if (const auto open = line.find('"'); line.starts_with("include") && open != npos) {
            const auto name = line.substr(open + 1, line.find('"', open + 1) - open - 1);
            if (const auto lower = toLower(name); !lower.ends_with(".h") && !lower.ends_with(".hpp"))
                outline_.includes.emplace_back(name);
        }
    }

    void take(std::string_view word) {
        auto& [depth, scopes, head, isInValue, brackets] = state_;
        if (depth > 0)
            return;
        const bool isOperator = std::ranges::count(head, "operator") != 0;
        if (word == "{") {
            openBrace();
        } else if (word == "}") {
            scopes.resize(std::max<std::size_t>(scopes.size(), 1) - 1);
            head.clear();
        } else if (word == ";" || (word == "," && brackets == 0 && !hasInitialisers())) {
            endDeclarator(word == ";");
        } else if (word == "=" && brackets == 0 && !isOperator) {
            isInValue = true;
        } else {
            brackets = std::max(brackets + static_cast<int>(word == "(") - static_cast<int>(word == ")"), 0);
            if (!isInValue && head.size() < maxHeadWords)
                head.push_back(word);
        }
    }

    /// In a constructor's initialisers, a class's bases or a template's parameters, a comma ends nothing.
    bool hasInitialisers() const {
        const auto& head = state_.head;
        return std::ranges::count(head, ":") != 0 ||
               std::ranges::count(head, "<") > std::ranges::count(head, ">");
    }

    void openBrace() {
        auto& head = state_.head;
        const auto space = std::ranges::find(head, "namespace");
        const bool opensScope = space != head.end() || (head.size() >= 2 && head.back() == "\"");
        if (opensScope && state_.scopes.size() < deepestScope) {
            state_.scopes.push_back(space != head.end() && space + 1 != head.end() ? space[1] : "");
            head.clear();
            return;
        }
        state_.depth = 1;
        if (state_.isInValue)
            return;
        if (std::ranges::count(head, "(") == 0 || isAmong(head.front(), {"typedef", "class"}))
            return head.size() < maxHeadWords ? head.push_back("{") : void();
        addDefinition(true);
        head.clear();
        state_.brackets = 0;
    }

    void endDeclarator(bool isLast) {
        auto& head = state_.head;
        const auto has = [&](std::string_view word) { return std::ranges::count(head, word) != 0; };
        if (head.size() > 1 && !has("typedef") && !has("using") && (state_.isInValue || !has("extern")))
            addDefinition(false);
        // The next declarator has the same specifiers.
        const auto last =
            std::ranges::find_if(head, [](auto word) { return isAmong(word, {"*", "[", "("}); });
        const bool endsWithName = last != head.begin() && (last == head.end() || *last != "*");
        head.erase(isLast ? head.begin() : last - (endsWithName ? 1 : 0), head.end());
        state_.isInValue = false;
        state_.brackets = 0;
    }

    /// Drops attributes, and turns `WRAPPER(name)` into `name`.
    static Words simplified(const Words& head) {
        Words words;
        for (std::size_t at = 0; at < head.size(); ++at) {
            if (isAmong(head[at], {"__attribute__", "__declspec", "alignas", "ALIGNED", "ATTRIBUTE_ALIGN"})) {
                for (int open = 0; ++at < head.size();)
                    if ((open += static_cast<int>(head[at] == "(") - static_cast<int>(head[at] == ")")) == 0)
                        break;
                continue;
            }
            words.push_back(head[at]);
            if (const auto size = words.size();
                size >= 4 && words[size - 1] == ")" && words[size - 3] == "(" && isName(words[size - 2]) &&
                words[size - 2] != "void" && isName(words[size - 4]) && isMacroLike(words[size - 4])) {
                words[size - 4] = words[size - 2];
                words.resize(size - 3);
            }
        }
        return words;
    }

    /// The index of the declared name's last word, or `npos`.
    static std::size_t nameIn(const Words& words, bool isFunction) {
        if (const auto word = std::ranges::find(words, "operator"); word != words.end())
            return isFunction ? static_cast<std::size_t>(word - words.begin()) : npos;
        auto end = std::ranges::find_if(words, [](auto word) { return word == "(" || word == "["; });
        if (words.end() - end > 2 && *end == "(" && end[1] == "*")
            end =
                std::find_if(end + 1, words.end(), [](auto word) { return isAmong(word, {")", "[", "("}); });
        // A prototype, unless it is a C++ object that is constructed from a value.
        if (!isFunction && end != words.end() && *end == "(" &&
            (end + 1 == words.end() || isName(end[1]) || end[1] == ")" || end[1] == "."))
            return npos;
        // An attribute in a macro may follow the name.
        while (end - words.begin() > 2 && isAmong(end[-1], {"UNUSED", "ALIGNED8", "ALIGNED16"}))
            --end;
        const bool isTag = end - words.begin() > 1 && isAmong(end[-2], {"struct", "union", "enum", "class"});
        return end == words.begin() || !isName(end[-1]) || isTag
                   ? npos
                   : static_cast<std::size_t>(end - words.begin() - 1);
    }

    void addDefinition(bool isFunction) {
        const auto words = simplified(state_.head);
        const auto last = nameIn(words, isFunction);
        if (last == npos || (last == 0 && !isFunction))
            return;
        auto first = last - (last > 0 && words[last - 1] == "~" ? 1 : 0);
        while (first >= 2 && words[first - 1] == "::" && isName(words[first - 2]))
            first -= 2;
        WrittenDefinition found{.offset = static_cast<std::uint32_t>(words[last].data() - text_.data()),
                                .isStatic = std::ranges::count(words, "static") != 0,
                                .isFunction = isFunction};
        for (const auto scope : state_.scopes)
            found.name += scope.empty() ? "" : std::string(scope) + "::";
        for (auto at = first; at <= last; ++at)
            found.name += words[at];
        if (words[last] == "operator")
            for (auto at = last + 1; at < words.size() && (at == last + 1 || words[at] != "("); ++at)
                found.name += (isName(words[at]) ? " " : "") + std::string(words[at]);
        for (const auto word : std::span(words).first(first))
            if (isName(word) && !isAmong(word, {"const", "volatile", "static", "inline", "extern"}) &&
                (found.type.empty() || !isMacroLike(word)))
                found.type = word;
        outline_.definitions.push_back(std::move(found));
    }

    std::string_view text_;
    std::size_t at_ = 0;
    State state_;
    std::vector<State> branches_;
    SourceOutline outline_;
};

} // namespace

SourceOutline outlineDefinitions(std::string_view text) {
    return Outliner(text).run();
}

} // namespace diorama::c
