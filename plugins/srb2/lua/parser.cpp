#include "plugins/srb2/lua/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace diorama::srb2::lua {
namespace {

using Kind = Expression::Kind;

constexpr int maxNesting = 200;
constexpr int maxHeight = 400;

struct OperatorRule {
    std::string_view spelling;
    int precedence = 0;
};

/// In the order of `Operator`.
constexpr std::array<OperatorRule, 24> operatorRules = {{
    {"or", 1}, {"and", 2}, {"<", 3},  {"<=", 3}, {">", 3},   {">=", 3}, {"==", 3}, {"~=", 3},
    {"..", 5}, {"+", 6},   {"-", 6},  {"&", 6},  {"|", 6},   {"^^", 6}, {"*", 7},  {"/", 7},
    {"%", 7},  {"<<", 7},  {">>", 7}, {"^", 10}, {"not", 8}, {"-", 8},  {"#", 8},  {"~", 8},
}};

class Parser {
public:
    explicit Parser(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

    Block wholeBlock() {
        auto statements = block();
        expectEnd();
        return statements;
    }

    Expression wholeExpression() {
        auto value = expression();
        expectEnd();
        return value;
    }

private:
    /// What the innermost function allows.
    struct Context {
        bool takesVarargs = true;
        int loops = 0;
        /// On the right of an assignment: how many targets it has, and which value this is.
        int targets = 0;
        int position = 0;
        /// Of its expressions, and those of the functions in it.
        int tallest = 0;
    };

    const Token& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
    }
    const Token& next() { return tokens_[at_++]; }

    bool sees(std::string_view symbol, std::size_t ahead = 0) const {
        return peek(ahead).kind == Token::Kind::Symbol && peek(ahead).text == symbol;
    }

    bool take(std::string_view symbol) {
        const bool found = sees(symbol);
        at_ += found ? 1 : 0;
        return found;
    }

    [[noreturn]] void failExpecting(std::string_view wanted) const {
        const auto& token = peek();
        throw SyntaxError{token.span,
                          fmt::format("expected {}, not {}", wanted,
                                      token.kind == Token::Kind::End      ? "the end of the text"
                                      : token.kind == Token::Kind::String ? "a string"
                                                                          : "'" + token.text + "'")};
    }

    void expect(std::string_view symbol) {
        if (!take(symbol))
            failExpecting(fmt::format("'{}'", symbol));
    }

    /// At the end of the text, the opener is the more useful place.
    void expectClosing(std::string_view symbol, const Token& opener) {
        if (peek().kind == Token::Kind::End)
            throw SyntaxError{opener.span, fmt::format("this '{}' has no '{}'", opener.text, symbol)};
        if (!take(symbol))
            failExpecting(fmt::format("'{}' to close '{}'", symbol, opener.text));
    }

    void expectEnd() const {
        if (peek().kind != Token::Kind::End)
            failExpecting("the end of the text");
    }

    Name name() {
        if (peek().kind != Token::Kind::Name)
            failExpecting("a name");
        const auto& token = next();
        return {token.text, token.span};
    }

    Span since(Span first) const {
        return {first.file, first.offset, tokens_[at_ - 1].span.end() - first.offset};
    }

    void descend() {
        if (++nesting_ > maxNesting)
            throw SyntaxError{peek().span, "this is nested too deeply"};
    }

    Expression node(Kind kind, Span first, std::vector<Expression> operands, Operator op = {}) {
        Expression made{.kind = kind, .span = since(first), .op = op, .operands = std::move(operands)};
        for (const auto& operand : made.operands)
            made.height = std::max(made.height, operand.height + 1);
        if (made.height > maxHeight)
            throw SyntaxError{tokens_[at_ - 1].span, "this expression is too long; split it"};
        context_.tallest = std::max(context_.tallest, made.height);
        return made;
    }

    /// An initialiser list would copy whole trees.
    template <class... Parts>
    static std::vector<Expression> listOf(Parts... parts) {
        std::vector<Expression> list;
        (list.push_back(std::move(parts)), ...);
        return list;
    }

    Expression nameAs(Kind kind) {
        auto word = name();
        return {.kind = kind, .span = word.span, .text = std::move(word.text)};
    }

    std::optional<Operator> takeOperator(Operator first, Operator last, int tighterThan) {
        for (auto index = static_cast<int>(first); index <= static_cast<int>(last); ++index)
            if (operatorRules[index].precedence > tighterThan && take(operatorRules[index].spelling))
                return static_cast<Operator>(index);
        return std::nullopt;
    }

    Expression expression(int tighterThan = 0) {
        descend();
        const auto first = peek().span;
        const auto unary = takeOperator(Operator::Not, Operator::BitNot, 0);
        auto left =
            unary ? node(Kind::Unary, first, listOf(expression(precedenceOf(*unary))), *unary) : simple();
        while (const auto op = takeOperator(Operator::Or, Operator::Power, tighterThan)) {
            const bool groupsRight = op == Operator::Concatenate || op == Operator::Power;
            auto right = expression(precedenceOf(*op) - (groupsRight ? 1 : 0));
            left = node(Kind::Binary, first, listOf(std::move(left), std::move(right)), *op);
        }
        --nesting_;
        return left;
    }

    std::vector<Expression> expressions() {
        std::vector<Expression> list;
        do
            list.push_back(expression());
        while (take(","));
        return list;
    }

    Expression literal(Kind kind) {
        const auto& token = next();
        return {.kind = kind, .span = token.span, .number = token.number, .text = token.text};
    }

    Expression simple() {
        if (peek().kind == Token::Kind::Number)
            return literal(Kind::Number);
        if (peek().kind == Token::Kind::String)
            return literal(Kind::String);
        if (sees("...") && !context_.takesVarargs)
            throw SyntaxError{peek().span, "this function does not take '...'"};
        for (const auto& [word, kind] : {std::pair("nil", Kind::Nil), std::pair("true", Kind::True),
                                         std::pair("false", Kind::False), std::pair("...", Kind::Varargs)})
            if (sees(word))
                return literal(kind);
        if (sees("{"))
            return table();
        return sees("function") || sees("do") ? function(next()) : suffixed();
    }

    Expression tableItem() {
        const auto& first = peek();
        Expression key;
        if (take("[")) {
            key = expression();
            expectClosing("]", first);
        } else if (first.kind == Token::Kind::Name && sees("=", 1)) {
            key = nameAs(Kind::String);
        } else {
            return expression();
        }
        expect("=");
        auto value = expression();
        return node(Kind::Pair, first.span, listOf(std::move(key), std::move(value)));
    }

    Expression table() {
        const auto& opener = next();
        std::vector<Expression> items;
        while (!sees("}") && peek().kind != Token::Kind::End) {
            items.push_back(tableItem());
            if (!take(",") && !take(";"))
                break;
        }
        if (!sees("}") && peek().kind != Token::Kind::End)
            failExpecting("',' or '}'");
        expectClosing("}", opener);
        return node(Kind::Table, opener.span, std::move(items));
    }

    /// After `function` and any name, or after a `do` that stands for `function()`.
    Expression function(const Token& opener, bool isMethod = false) {
        auto made = std::make_shared<Function>();
        if (isMethod)
            made->parameters.push_back({"self", opener.span});
        if (opener.text != "do") {
            expect("(");
            for (bool more = !sees(")"); more; more = !made->takesVarargs && take(",")) {
                made->takesVarargs = take("...");
                if (!made->takesVarargs)
                    made->parameters.push_back(name());
            }
            expect(")");
        }
        const auto outer = std::exchange(context_, {.takesVarargs = made->takesVarargs});
        made->body = block();
        const auto height = std::exchange(context_, outer).tallest;
        context_.tallest = std::max(context_.tallest, height);
        expectClosing("end", opener);
        return {.kind = Kind::Function,
                .span = since(opener.span),
                .function = std::move(made),
                .height = height};
    }

    Expression prefix() {
        const auto& first = peek();
        if (take("(")) {
            auto inside = expression();
            expectClosing(")", first);
            return node(Kind::Brackets, first.span, listOf(std::move(inside)));
        }
        if (take("$")) {
            const auto target = first.number == 0 ? context_.position + 1 : first.number;
            if (target < 1 || target > context_.targets)
                throw SyntaxError{first.span,
                                  "this '$' has no target: it belongs on the right of an assignment"};
            return {.kind = Kind::Target, .span = first.span, .number = target - 1};
        }
        if (first.kind != Token::Kind::Name)
            failExpecting("a name or a value");
        return nameAs(Kind::Name);
    }

    bool seesArguments() const { return sees("(") || sees("{") || peek().kind == Token::Kind::String; }

    Expression call(Kind kind, Expression callee) {
        const auto first = callee.span;
        const auto& opener = peek();
        auto operands = listOf(std::move(callee));
        if (!seesArguments())
            failExpecting("arguments");
        if (!take("(")) {
            operands.push_back(simple());
            return node(kind, first, std::move(operands));
        }
        if (opener.startsLine)
            throw SyntaxError{opener.span, "a '(' that starts a line could be a call or a new statement; "
                                           "join the lines, or end the first with ';'"};
        if (!sees(")"))
            std::ranges::move(expressions(), std::back_inserter(operands));
        expectClosing(")", opener);
        return node(kind, first, std::move(operands));
    }

    Expression field(Expression owner) {
        const auto first = owner.span;
        auto key = nameAs(Kind::String);
        return node(Kind::Index, first, listOf(std::move(owner), std::move(key)));
    }

    Expression suffixed() {
        auto value = prefix();
        for (const auto first = value.span;;) {
            const auto& opener = peek();
            if (take(".")) {
                value = field(std::move(value));
            } else if (take("[")) {
                auto key = expression();
                expectClosing("]", opener);
                value = node(Kind::Index, first, listOf(std::move(value), std::move(key)));
            } else if (take(":")) {
                auto method = name();
                value = call(Kind::MethodCall, std::move(value));
                value.text = std::move(method.text);
            } else if (seesArguments()) {
                value = call(Kind::Call, std::move(value));
            } else {
                return value;
            }
        }
    }

    bool seesBlockEnd() const {
        return peek().kind == Token::Kind::End || sees("end") || sees("else") || sees("elseif") ||
               sees("until");
    }

    Block block() {
        descend();
        Block statements;
        for (bool isLast = false; !isLast && !seesBlockEnd();) {
            const auto first = peek().span;
            isLast = sees("return") || sees("break") || sees("continue");
            auto& made = statements.emplace_back(isLast ? jump() : statement());
            made.span = since(first);
            take(";");
        }
        --nesting_;
        return statements;
    }

    Block loopBody() {
        ++context_.loops;
        auto body = block();
        --context_.loops;
        return body;
    }

    Statement jump() {
        const auto& word = next();
        if (word.text == "return")
            return {.kind = Statement::Kind::Return,
                    .values = seesBlockEnd() || sees(";") ? std::vector<Expression>() : expressions()};
        Statement made{word.text == "break" ? Statement::Kind::Break : Statement::Kind::Continue};
        if (made.kind == Statement::Kind::Break && peek().kind == Token::Kind::Number)
            made.loops = next().number;
        if (made.loops < 1 || made.loops > context_.loops)
            throw SyntaxError{since(word.span), fmt::format("there is no loop for this '{}'", word.text)};
        return made;
    }

    Statement statement() {
        const auto& opener = peek();
        Statement made;
        if (take("local"))
            return local();
        if (take("function"))
            return namedFunction(opener);
        if (take("repeat")) {
            made.kind = Statement::Kind::Repeat;
            made.blocks.push_back(loopBody());
            expectClosing("until", opener);
            made.values.push_back(expression());
            return made;
        }
        if (take("do"))
            made.blocks.push_back(block());
        else if (take("if"))
            made = branches();
        else if (take("while") || take("for"))
            made = loop(opener.text == "for");
        else
            return assignmentOrCall();
        expectClosing("end", opener);
        return made;
    }

    Statement branches() {
        Statement made{Statement::Kind::If};
        do {
            made.values.push_back(expression());
            take("then");
            made.blocks.push_back(block());
        } while (take("elseif"));
        if (take("else"))
            made.blocks.push_back(block());
        return made;
    }

    std::vector<Name> names() {
        std::vector<Name> list;
        do
            list.push_back(name());
        while (take(","));
        return list;
    }

    Statement loop(bool isFor) {
        Statement made{Statement::Kind::While};
        if (isFor) {
            made.names = names();
            const bool counts = made.names.size() == 1 && take("=");
            if (!counts && !take("in"))
                failExpecting("'=' or 'in'");
            made.kind = counts ? Statement::Kind::NumericFor : Statement::Kind::GenericFor;
            made.values = expressions();
            if (counts && made.values.size() != 2 && made.values.size() != 3)
                throw SyntaxError{made.values.back().span,
                                  "this 'for' takes a start, an end and perhaps a step"};
        } else {
            made.values.push_back(expression());
        }
        take("do");
        made.blocks.push_back(loopBody());
        return made;
    }

    Statement local() {
        Statement made{Statement::Kind::Local};
        if (const auto& opener = peek(); take("function")) {
            made.kind = Statement::Kind::LocalFunction;
            made.names.push_back(name());
            made.values.push_back(function(opener));
            return made;
        }
        made.names = names();
        if (take("="))
            made.values = expressions();
        return made;
    }

    Statement namedFunction(const Token& opener) {
        auto target = nameAs(Kind::Name);
        while (take("."))
            target = field(std::move(target));
        const bool isMethod = take(":");
        Statement made{Statement::Kind::Assign};
        made.targets.push_back(isMethod ? field(std::move(target)) : std::move(target));
        made.values.push_back(function(opener, isMethod));
        return made;
    }

    Statement assignmentOrCall() {
        Statement made{Statement::Kind::Assign};
        do {
            auto target = suffixed();
            if (made.targets.empty() && (target.kind == Kind::Call || target.kind == Kind::MethodCall))
                return {.kind = Statement::Kind::Call, .values = listOf(std::move(target))};
            if (target.kind != Kind::Name && target.kind != Kind::Index)
                throw SyntaxError{target.span, "this cannot be assigned to"};
            made.targets.push_back(std::move(target));
        } while (take(","));
        expect("=");
        context_.targets = static_cast<int>(made.targets.size());
        do {
            context_.position = static_cast<int>(made.values.size());
            made.values.push_back(expression());
        } while (take(","));
        context_.targets = 0;
        return made;
    }

    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    int nesting_ = 0;
    Context context_;
};

} // namespace

std::string_view spellingOf(Operator op) {
    return operatorRules[static_cast<std::size_t>(op)].spelling;
}

int precedenceOf(Operator op) {
    return operatorRules[static_cast<std::size_t>(op)].precedence;
}

tl::expected<Block, SyntaxError> parse(std::string_view text, Span start) {
    try {
        return Parser(tokenize(text, start)).wholeBlock();
    } catch (const SyntaxError& error) {
        return tl::unexpected(error);
    }
}

tl::expected<Expression, SyntaxError> parseExpression(std::string_view text, Span start) {
    try {
        return Parser(tokenize(text, start)).wholeExpression();
    } catch (const SyntaxError& error) {
        return tl::unexpected(error);
    }
}

} // namespace diorama::srb2::lua
