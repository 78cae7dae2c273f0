#include "core/c/symbols/declarations.h"

#include "core/c/symbols/token_cursor.h"

#include <array>
#include <map>
#include <utility>

namespace diorama::c {
namespace {

using Kind = diorama::Symbol::Kind;

constexpr int mostNesting = 64;
constexpr std::size_t longestValue = 40;
constexpr std::array<std::string_view, 11> unshownWords{"extern",  "inline",    "__inline",     "__inline__",
                                                        "virtual", "constexpr", "explicit",     "mutable",
                                                        "friend",  "typename",  "__extension__"};

bool isTypeKeyword(Tok kind) {
    return kind >= Tok::Void && kind <= Tok::Complex;
}

/// Without names and default values, which a declaration and its definition need not share.
std::string parameterTypes(std::span<const Token> list) {
    std::string types;
    bool hasType = false, isValue = false;
    for (std::size_t at = 0; at < list.size(); ++at) {
        const auto& token = list[at];
        isValue = token.kind == Tok::Assign || (isValue && token.kind != Tok::Comma);
        const bool isName = token.kind == Tok::Identifier && hasType && list[at - 1].kind != Tok::Colon;
        if (!isValue && !isName && token.kind != Tok::Void && token.kind != Tok::RightParen)
            types += token.text;
        hasType = token.kind != Tok::Comma &&
                  (hasType || token.kind == Tok::Identifier || isTypeKeyword(token.kind));
    }
    return types;
}

class Skimmer : private TokenCursor {
public:
    using TokenCursor::TokenCursor;

    std::vector<Declared> run() {
        while (!at(Tok::End)) {
            readScope({});
            accept(Tok::RightBrace);
        }
        return std::move(found_);
    }

private:
    struct Scope {
        std::string owner;
        bool isRecord = false;
        bool isPrivate = false;
        int depth = 0;
    };
    struct Specifiers {
        std::string text;
        /// The last part of its name, without template arguments.
        std::string type;
        bool hasType = false, isTypedef = false, isStatic = false, isExtern = false;
    };
    struct Declarator {
        const Token* name = nullptr;
        std::string qualifier;
        std::optional<std::span<const Token>> parameters;
        std::span<const Token> tokens;
    };

    Declared& add(const Token& name, Kind kind, std::string declaration, std::string owner) {
        return found_.emplace_back(Declared{
            .symbol = {std::string(name.text), kind, std::move(declaration), name.site, std::move(owner)},
            .isDefinition = true,
            .isPasted = !name.spelling.file});
    }

    void readScope(const Scope& scope) {
        while (!at(Tok::End) && !at(Tok::RightBrace)) {
            const auto start = position();
            readItem(scope);
            if (position() == start)
                skipOne();
        }
    }

    void readBraced(Scope inner) {
        if (++inner.depth > mostNesting)
            return skipOne();
        take();
        readScope(inner);
        accept(Tok::RightBrace);
    }

    void readItem(const Scope& scope) {
        const bool isAccess = atWord("public") || atWord("private") || atWord("protected");
        if (isAccess && at(Tok::Colon, 1)) {
            take(), take();
        } else if (atWord("template") && at(Tok::Less, 1)) {
            take();
            skipAngles();
        } else if (atWord("namespace") && (at(Tok::LeftBrace, 1) || at(Tok::LeftBrace, 2))) {
            readNamespace(scope);
        } else if (at(Tok::Extern) && at(Tok::String, 1)) {
            take(), take();
            if (at(Tok::LeftBrace))
                readBraced(scope);
        } else if (atWord("using") || atWord("static_assert") || at(Tok::StaticAssert)) {
            readUsing(scope);
        } else if (!accept(Tok::Semicolon)) {
            readDeclaration(scope);
        }
    }

    void readNamespace(Scope scope) {
        take();
        if (at(Tok::Identifier)) {
            scope.owner = peek().text;
            add(take(), Kind::Type, "namespace " + scope.owner, "");
        } else {
            scope.isPrivate = true;
        }
        readBraced(std::move(scope));
    }

    void readUsing(const Scope& scope) {
        const auto start = position();
        take();
        const auto* name = at(Tok::Assign, 1) ? &take() : nullptr;
        const auto type = name && accept(Tok::Assign) ? readSpecifiers({.depth = scope.depth}).type : "";
        skipTo({Tok::Semicolon});
        if (name)
            add(*name, Kind::Type, spellTokens(since(start)), "").symbol.type = type;
    }

    std::string readTypeName() {
        std::string name;
        do {
            if (atScopeMark())
                take(), take();
            name = take().text;
            skipAngles();
        } while (atScopeMark() && at(Tok::Identifier, 2));
        return name;
    }

    void readEnumerators(const std::string& owner) {
        take();
        while (at(Tok::Identifier)) {
            const auto start = position();
            const auto& name = take();
            skipTo({Tok::Comma});
            add(name, Kind::Constant, spellTokens(since(start)), owner);
            accept(Tok::Comma);
        }
        accept(Tok::RightBrace);
    }

    /// A struct, union, class or enum, with its body if it has one.
    void readTagged(const Scope& scope, Specifiers& specifiers) {
        const auto start = position();
        const auto& keyword = take();
        const bool isScoped = keyword.kind == Tok::Enum && (acceptWord("class") || accept(Tok::Struct));
        skipAttributes();
        const auto* name = at(Tok::Identifier) ? &peek() : nullptr;
        auto& type = specifiers.type;
        type = name ? readTypeName() : fmt::format("({} {})", keyword.site.file.index(), keyword.site.offset);
        specifiers.text += spellTokens(since(start)) + (name ? " " : " {…} ");
        acceptWord("final");
        std::string base;
        if (accept(Tok::Colon)) {
            while (acceptWord("public") || acceptWord("protected") || acceptWord("private")) {
            }
            base = readTypeName();
            skipTo({Tok::LeftBrace, Tok::Semicolon});
        }
        if (!at(Tok::LeftBrace))
            return;
        if (name)
            add(*name, Kind::Type, spellTokens(since(start)), base).isPrivate = scope.isPrivate;
        if (keyword.kind == Tok::Enum)
            return readEnumerators(isScoped ? type : scope.isRecord && !name ? "" : scope.owner);
        const auto first = found_.size();
        readBraced({type, true, scope.isPrivate, scope.depth});
        // With no name at all, its members are those of the record around it.
        if (!name && at(Tok::Semicolon))
            for (auto& member : std::span(found_).subspan(first))
                member.symbol.owner = member.symbol.owner == type ? scope.owner : member.symbol.owner;
    }

    bool atConstructor(const Scope& scope) const {
        return (scope.isRecord && atWord(scope.owner) && at(Tok::LeftParen, 1)) ||
               (atScopeMark(1) && (at(Tok::Tilde, 3) || peek(3).text == peek().text));
    }

    Specifiers readSpecifiers(const Scope& scope) {
        for (Specifiers read;;) {
            skipAttributes();
            const auto start = position();
            const auto kind = peek().kind;
            read.isExtern = read.isExtern || kind == Tok::Extern;
            if (std::ranges::count(unshownWords, peek().text) != 0) {
                take();
                continue;
            }
            if ((kind >= Tok::Struct && kind <= Tok::Enum) ||
                (atWord("class") && !read.hasType && !at(Tok::Semicolon, 1))) {
                readTagged(scope, read);
                read.hasType = true;
                continue;
            }
            if (kind == Tok::Identifier && !read.hasType && !atWord("operator") && !atConstructor(scope))
                read.type = readTypeName();
            else if (accept(Tok::Typeof))
                skipOne();
            else if (isTypeKeyword(kind) || (kind >= Tok::AutoType && kind <= Tok::Restrict))
                take();
            else
                return read;
            read.hasType = read.hasType || kind == Tok::Identifier || isTypeKeyword(kind) ||
                           kind == Tok::Typeof || kind == Tok::Auto;
            read.isTypedef = read.isTypedef || kind == Tok::Typedef;
            read.isStatic = read.isStatic || kind == Tok::Static;
            read.text += spellTokens(since(start)) + ' ';
        }
    }

    Declarator readDeclarator() {
        Declarator read;
        const auto start = position();
        int open = 0;
        for (; at(Tok::Star) || at(Tok::Amp) || at(Tok::Const) || at(Tok::Volatile) || at(Tok::Restrict) ||
               at(Tok::LeftParen);
             skipAttributes())
            open += static_cast<int>(take().kind == Tok::LeftParen);
        while (at(Tok::Identifier) && !atWord("operator")) {
            read.name = &take();
            skipAngles();
            if (!atScopeMark())
                break;
            read.qualifier = std::exchange(read.name, nullptr)->text;
            take(), take();
        }
        if (!read.name)
            while (!at(Tok::LeftParen) && !at(Tok::Semicolon) && !at(Tok::RightBrace) && !at(Tok::End))
                take();
        if (const auto list = position(); at(Tok::LeftParen)) {
            skipOne();
            read.parameters = since(list);
        }
        do
            skipTo({Tok::Comma, Tok::Semicolon, Tok::Assign, Tok::LeftBrace, Tok::Colon, Tok::Attribute});
        while (open-- > 0 && accept(Tok::RightParen));
        read.tokens = since(start);
        skipAttributes();
        return read;
    }

    void readDeclaration(const Scope& scope) {
        const bool isFriend = atWord("friend");
        const auto specifiers = readSpecifiers(scope);
        do {
            if (at(Tok::Semicolon))
                return;
            const auto declarator = readDeclarator();
            const auto value = position();
            if (at(Tok::Colon) && declarator.parameters)
                skipTo({Tok::LeftBrace, Tok::Semicolon});
            const bool hasBody = at(Tok::LeftBrace) && declarator.parameters;
            hasBody ? skipOne() : skipTo({Tok::Comma, Tok::Semicolon});
            if (declarator.name && specifiers.hasType && !isFriend)
                declare(scope, specifiers, declarator, hasBody, since(value));
            if (hasBody)
                return;
        } while (accept(Tok::Comma));
    }

    void declare(const Scope& scope, const Specifiers& specifiers, const Declarator& declarator, bool hasBody,
                 std::span<const Token> value) {
        const auto& name = *declarator.name;
        auto text = specifiers.text + spellTokens(declarator.tokens);
        if (specifiers.isTypedef) {
            if (declarator.parameters)
                functionTypes_[name.text] = text.substr(text.find("typedef ") + std::size("typedef"));
            add(name, Kind::Type, text, "").symbol.type = specifiers.type;
            return;
        }
        const auto shared =
            declarator.tokens.size() == 1 ? functionTypes_.find(specifiers.type) : functionTypes_.end();
        if (shared != functionTypes_.end())
            text = std::string(shared->second)
                       .replace(shared->second.find(shared->first), shared->first.size(), name.text);
        const bool isFunction = declarator.parameters || shared != functionTypes_.end();
        if (!isFunction && !value.empty() && value.size() < longestValue)
            if (const auto written = spellTokens(value); written.size() < longestValue)
                text += ' ' + written;
        const bool isMember = scope.isRecord || !declarator.qualifier.empty();
        auto& declared = add(name,
                             isFunction ? Kind::Function
                             : isMember ? Kind::Member
                                        : Kind::Variable,
                             text, declarator.qualifier.empty() ? scope.owner : declarator.qualifier);
        declared.symbol.type = specifiers.type;
        declared.isDefinition = isFunction ? hasBody : !specifiers.isExtern;
        declared.isPrivate = !isMember && (scope.isPrivate || specifiers.isStatic);
        declared.parameters = declarator.parameters ? parameterTypes(*declarator.parameters) : "";
    }

    std::vector<Declared> found_;
    /// Their declarations, by the names of the typedefs that stand for functions.
    std::map<std::string_view, std::string> functionTypes_;
};

} // namespace

std::vector<Declared> findDeclarations(const TokenStream& stream) {
    return Skimmer(stream.tokens).run();
}

} // namespace diorama::c
