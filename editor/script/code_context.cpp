#include "editor/script/code_context.h"

#include "core/base/text.h"
#include "core/c/preprocess/blank_out.h"
#include "editor/script/local_names.h"

#include <algorithm>
#include <cctype>

namespace diorama::editor {
namespace {

std::string blankedOut(const std::string& text, Language language) {
    auto code = text;
    const std::string_view marker = language == Language::Lua ? "--" : "#";
    for (auto at = code.find(marker); language != Language::C && at != std::string::npos;
         at = code.find(marker, at)) {
        const bool isLong = code.compare(at, 4, "--[[") == 0;
        const auto end = std::min(code.find(isLong ? "]]" : "\n", at), code.size());
        // A comment does not end a block, as an empty line would.
        std::fill(code.begin() + static_cast<std::ptrdiff_t>(at),
                  code.begin() + static_cast<std::ptrdiff_t>(end), ' ');
    }
    return language == Language::Blocks ? code : c::blankOutCommentsAndStrings(code);
}

std::string_view withoutEndSpaces(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

std::string_view lastName(std::string_view text) {
    return text.substr(static_cast<std::size_t>(
        std::find_if_not(text.rbegin(), text.rend(), isNameLetter).base() - text.begin()));
}

std::string_view firstName(std::string_view text) {
    const auto start = std::ranges::find_if(text, isNameLetter);
    return {start, std::find_if_not(start, text.end(), isNameLetter)};
}

/// Of the bracket that the last one closes.
std::size_t openingOf(std::string_view text) {
    auto at = text.size();
    for (int depth = 0; at-- > 0;)
        if ((depth += (text[at] == ')' || text[at] == ']') - (text[at] == '(' || text[at] == '[')) == 0)
            return at;
    return 0;
}

} // namespace

bool isNameLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

Code::Code(std::string text, Language language)
    : text_(std::move(text)), code_(blankedOut(text_, language)), language_(language) {}

std::vector<std::string> Code::pathBefore(std::size_t position) const {
    std::vector<std::string> path;
    for (auto rest = withoutEndSpaces(std::string_view(code_).substr(0, position));;) {
        const std::size_t mark = rest.ends_with("->") || rest.ends_with("::") ? 2
                                 : rest.ends_with('.')                        ? 1
                                                                              : 0;
        // Two dots join strings in Lua.
        if (mark == 0 || rest.ends_with(".."))
            break;
        rest = withoutEndSpaces(rest.substr(0, rest.size() - mark));
        std::string_view group;
        while (rest.ends_with(')') || rest.ends_with(']')) {
            group = rest.substr(openingOf(rest));
            rest.remove_suffix(group.size());
        }
        const auto name = lastName(rest);
        // In `(*p).` and `((struct Foo*)p)->`, the first name tells the type.
        const auto inner = firstName(group) == "struct" ? group.substr(group.find("struct") + 6) : group;
        path.emplace(path.begin(), name.empty() ? firstName(inner) : name);
        if (name.empty())
            break;
        rest = withoutEndSpaces(rest.substr(0, rest.size() - name.size()));
    }
    return path;
}

void Code::readBlock(CodeContext& context) const {
    const auto before = std::string_view(code_).substr(0, context.start);
    const auto lineStart = before.rfind('\n') + 1;
    context.key = firstName(before.substr(lineStart));
    const auto gap = before.substr(0, lineStart).rfind("\n\n");
    context.owner = firstName(before.substr(0, lineStart).substr(gap == std::string_view::npos ? 0 : gap));
}

CodeContext Code::contextAt(std::size_t position) const {
    CodeContext context{.language = language_};
    const std::string_view text = text_;
    context.typed = lastName(text.substr(0, position));
    context.start = position - context.typed.size();
    const auto rest = text.substr(context.start);
    context.word = std::string(rest.begin(), std::ranges::find_if_not(rest, isNameLetter));
    context.isProse = blankedOut(text_.substr(0, position) + 'x', language_).back() != 'x';
    if (language_ == Language::Blocks) {
        readBlock(context);
        return context;
    }
    context.path = pathBefore(context.start);
    findLocalNames(std::string_view(code_).substr(0, context.start), context);
    return context;
}

std::optional<CallContext> Code::callAt(std::size_t position) const {
    std::size_t commas = 0;
    int depth = 0;
    for (auto at = position; at-- > 0 && code_[at] != ';' && code_[at] != '{' && code_[at] != '}';) {
        const char letter = code_[at];
        commas += depth == 0 && letter == ',' ? 1 : 0;
        depth += (letter == ')' || letter == ']') - (letter == '(' || letter == '[');
        if (depth >= 0)
            continue;
        const auto before = withoutEndSpaces(std::string_view(code_).substr(0, at));
        if (letter == '(' && !lastName(before).empty())
            return CallContext{before.size(), commas};
        depth = 0;
        commas = 0;
    }
    return std::nullopt;
}

} // namespace diorama::editor
