// Macro expansion. A replacement is pushed back in front of the input and read again; its macro stays
// switched off until the reader has passed the replacement's last token.
#pragma once

#include "core/c/preprocess/macro.h"

namespace diorama::c::pp {

/// Running code, with its directives carried out.
class TokenSource {
public:
    virtual ~TokenSource() = default;
    /// A macro's arguments cannot run on past the end of a header: `staysInFile` gives `Tok::End` there.
    virtual PpToken nextToken(bool staysInFile) = 0;
    virtual bool atLeftParen() = 0;
    virtual std::int64_t presumedLine(Span site) = 0;
    /// As a string literal.
    virtual std::string presumedFile() = 0;
};

class Expander {
public:
    Expander(TokenSource& source, Unit& unit) : source_(source), unit_(unit) {}

    PpToken next();
    PpToken nextUnexpanded() { return take(true); }

    /// Until `endList`, reads `tokens` instead of the source, and then `Tok::End` at `site`.
    void beginList(std::span<const PpToken> tokens, Span site);
    void endList();
    std::vector<PpToken> expandList(std::span<const PpToken> tokens, Span site);

private:
    /// Part of `scratch_`.
    struct Range {
        std::size_t begin = 0;
        std::size_t end = 0;

        std::size_t size() const { return end - begin; }
    };
    struct Argument {
        Range written;
        std::optional<Range> expanded;
    };
    struct Use {
        Macro& macro;
        const PpToken& name;
        /// Into `arguments_`.
        std::size_t firstArgument;
        bool omitsVariadic = false;
    };
    struct Rescan {
        Macro* macro;
        /// It is over when `pending_` is back to this size.
        std::size_t floor;
    };

    // expander.cpp
    PpToken take(bool staysInFile);
    void closeFinishedRescans();
    bool atLeftParen();
    Macro* macroNamedBy(const PpToken& token);
    PpToken builtInValue(const Macro& macro, const PpToken& name);
    bool replace(Macro& macro, const PpToken& name);
    bool collectArguments(Use& use);
    bool checkArgumentCount(Use& use);
    void expandArguments(const Use& use);
    Range expandArgument(Range written, Span site);
    void charge(std::size_t work, Span site);

    // substitution.cpp
    void substitute(const Use& use, std::span<const BodyItem> items);
    void appendOperand(const Use& use, std::span<const BodyItem> items);
    void stringizeFrom(std::size_t start, Span site);
    void pasteAt(std::size_t right, Span site);

    TokenSource& source_;
    Unit& unit_;
    /// To be read before the source, the next one last.
    std::vector<PpToken> pending_;
    std::vector<Rescan> rescans_;
    /// Stacks that hold the arguments and the growing replacement of each use in progress.
    std::vector<PpToken> scratch_;
    std::vector<Argument> arguments_;
    /// A macro that came to nothing leaves its space to the next token.
    bool owesSpace_ = false;
    int argumentDepth_ = 0;
    std::int64_t counter_ = 0;
    std::size_t work_ = 0;
    std::size_t workBeforeUse_ = 0;
};

} // namespace diorama::c::pp
