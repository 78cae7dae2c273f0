// Units cannot share types, so a declaration travels as tokens and is parsed again where it is needed.
#include "core/c/syntax/shared_declarations.h"

#include "core/c/allowance.h"

#include <algorithm>
#include <span>

namespace diorama::c {
namespace {

/// Tokens from `begin` up to `end`.
struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// A declaration or definition at file scope.
struct Item {
    Range tokens;
    std::vector<std::size_t> names;
    /// Its initialisers and its body, each with the `=` or the braces.
    std::vector<Range> values;
    bool isShared = true;
    bool isPrototype = false;
};

int depthChange(Tok kind) {
    if (kind == Tok::LeftParen || kind == Tok::LeftBracket || kind == Tok::LeftBrace)
        return 1;
    return kind == Tok::RightParen || kind == Tok::RightBracket || kind == Tok::RightBrace ? -1 : 0;
}

class Splitter {
public:
    explicit Splitter(const std::vector<Token>& tokens) : tokens_(tokens) {}

    std::vector<Item> split() {
        std::vector<Item> items;
        while (kind() != Tok::End)
            items.push_back(nextItem());
        return items;
    }

private:
    Tok kind(std::size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)].kind; }

    /// Passes one token, or a bracket with all that it holds.
    void skip() {
        for (int depth = 0; kind() != Tok::End;)
            if ((depth += depthChange(tokens_[at_++].kind)) <= 0)
                return;
    }

    bool atDeclaredName() const {
        if (kind(1) == Tok::LeftParen)
            return kind(2) != Tok::Star;
        return kind(1) == Tok::LeftBracket || kind(1) == Tok::Assign || kind(1) == Tok::Comma ||
               kind(1) == Tok::Semicolon || kind(1) == Tok::RightParen || kind(1) == Tok::Attribute;
    }

    void skipTaggedType(Item& item) {
        const bool isEnum = tokens_[at_++].kind == Tok::Enum;
        if (kind() == Tok::Identifier)
            ++at_;
        if (kind() != Tok::LeftBrace)
            return;
        // Another unit could not be given the type without defining it twice.
        item.isShared = false;
        const auto open = at_;
        skip();
        for (auto at = open + 1; isEnum && at < at_; ++at)
            if (tokens_[at].kind == Tok::Identifier &&
                (tokens_[at - 1].kind == Tok::LeftBrace || tokens_[at - 1].kind == Tok::Comma))
                item.names.push_back(at);
    }

    Item nextItem() {
        Allowance::spendBytes(2 * sizeof(Item));
        Item item{{at_}};
        bool isNamed = false;
        for (bool ended = false; !ended && kind() != Tok::End;) {
            const auto start = at_;
            switch (kind()) {
            case Tok::Static:
            case Tok::Extern:
            case Tok::Typedef:
                item.isShared = false;
                ++at_;
                break;
            case Tok::Struct:
            case Tok::Union:
            case Tok::Enum: skipTaggedType(item); break;
            case Tok::Attribute:
                ++at_;
                skip();
                break;
            case Tok::Identifier:
                if (!isNamed && atDeclaredName()) {
                    isNamed = true;
                    item.names.push_back(at_);
                    item.isPrototype = kind(1) == Tok::LeftParen;
                }
                ++at_;
                break;
            case Tok::Assign:
                while (kind() != Tok::Comma && kind() != Tok::Semicolon && kind() != Tok::End)
                    skip();
                item.values.push_back({start, at_});
                break;
            case Tok::LeftBrace:
                skip();
                item.values.push_back({start, at_});
                item.isPrototype = false;
                ended = true;
                break;
            default:
                ended = kind() == Tok::Semicolon;
                if (kind() == Tok::Comma)
                    isNamed = false;
                if (isNamed)
                    skip();
                else
                    ++at_;
            }
        }
        item.tokens.end = at_;
        return item;
    }

    const std::vector<Token>& tokens_;
    std::size_t at_ = 0;
};

std::vector<Token> declarationOf(const Item& item, const std::vector<Token>& tokens) {
    const auto place = tokens[item.names.front()].site;
    std::vector<Token> declaration{{.kind = Tok::Extern, .text = "extern", .site = place}};
    auto value = item.values.begin();
    for (auto at = item.tokens.begin; at < item.tokens.end; ++at)
        if (value != item.values.end() && at == value->begin)
            at = value++->end - 1;
        else if (tokens[at].kind != Tok::Semicolon && tokens[at].kind != Tok::Inline)
            declaration.push_back(tokens[at]);
    declaration.push_back({.kind = Tok::Semicolon, .text = ";", .site = place});

    Allowance::spendBytes(declaration.size() * sizeof(Token));
    return declaration;
}

/// Gives another unit's tokens the numbers that their names have in this one.
class Renumberer {
public:
    explicit Renumberer(TokenStream& unit) : unit_(unit) {}

    void append(const std::vector<Token>& foreign, std::vector<Token>& output) {
        if (numbers_.empty())
            for (const auto& token : unit_.tokens)
                if (token.kind == Tok::Identifier)
                    numbers_.try_emplace(token.text, token.name);
        Allowance::spendBytes(foreign.size() * sizeof(Token));
        for (auto token : foreign) {
            if (token.kind == Tok::Identifier) {
                const auto [entry, isNew] = numbers_.try_emplace(token.text, unit_.nameCount);
                unit_.nameCount += isNew ? 1 : 0;
                token.name = entry->second;
            }
            output.push_back(token);
        }
    }

private:
    TokenStream& unit_;
    std::unordered_map<std::string_view, std::uint32_t> numbers_;
};

bool isSameToken(const Token& left, const Token& right) {
    return left.kind == right.kind && left.text == right.text && left.spelling == right.spelling &&
           left.site == right.site && left.macro == right.macro;
}

} // namespace

Offers::Offers(const TokenStream& unit) : storage(unit.storage) {
    for (const auto& item : Splitter(unit.tokens).split())
        if (item.isShared && !item.isPrototype)
            for (const auto name : item.names)
                declarations.emplace_back(unit.tokens[name].text, declarationOf(item, unit.tokens));
}

void SharedDeclarations::add(const std::shared_ptr<const Offers>& offers) {
    for (const auto& [name, tokens] : offers->declarations)
        byName_.try_emplace(name, offers, &tokens);
}

SharedDeclarations::Declaration SharedDeclarations::find(std::string_view name) const {
    const auto found = byName_.find(name);
    return found == byName_.end() ? nullptr : found->second;
}

SharedDeclarations::Answers SharedDeclarations::declareIn(TokenStream& unit) const {
    const auto& tokens = unit.tokens;
    std::vector<bool> isSettled(unit.nameCount);
    Answers answers;
    std::vector<Token> output;
    std::size_t copied = 0;
    const auto copyUpTo = [&](std::size_t end) {
        const auto own = std::span(tokens).subspan(copied, end - copied);
        output.insert(output.end(), own.begin(), own.end());
        copied = end;
    };
    Renumberer renumberer(unit);
    for (const auto& item : Splitter(tokens).split()) {
        for (const auto name : item.names)
            isSettled[tokens[name].name] = true;
        for (const auto& value : item.values)
            for (auto at = value.begin + 1; at < value.end; ++at) {
                const auto& token = tokens[at];
                const bool isMember = tokens[at - 1].kind == Tok::Dot || tokens[at - 1].kind == Tok::Arrow;
                if (token.kind != Tok::Identifier || isMember || isSettled[token.name])
                    continue;
                isSettled[token.name] = true;
                if (const auto& declaration = answers.emplace_back(token.text, find(token.text)).second) {
                    output.reserve(tokens.size() + tokens.size() / 8);
                    copyUpTo(item.tokens.begin);
                    renumberer.append(*declaration, output);
                }
            }
    }
    if (!output.empty()) {
        copyUpTo(tokens.size());
        unit.tokens = std::move(output);
    }
    return answers;
}

bool SharedDeclarations::stillGives(const Answers& answers) const {
    return std::ranges::all_of(answers, [&](const auto& answer) {
        const auto now = find(answer.first);
        const auto& before = answer.second;
        return now == before || (now && before && std::ranges::equal(*now, *before, isSameToken));
    });
}

} // namespace diorama::c
