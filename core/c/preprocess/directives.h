#pragma once

#include "core/c/preprocess/expander.h"
#include "core/c/preprocess/headers.h"
#include "core/c/preprocess/lexer.h"
#include "core/c/preprocess/pragmas.h"
#include "core/c/preprocess/preprocessor.h"

namespace diorama::c::pp {

/// Walks through a file and its headers, carries out their directives and hands on the running code.
class Directives final : public TokenSource {
public:
    Directives(Headers& headers, const PreprocessOptions& options, Unit& unit);

    /// Starts on a file that nothing includes, once the one before has ended.
    void begin(SourceFile& file);
    /// With macros expanded and `_Pragma` carried out.
    PpToken nextExpanded();

    PpToken nextToken(bool staysInFile) override;
    bool atLeftParen() override { return current().lexer.atLeftParen(); }
    std::int64_t presumedLine(Span site) override;
    std::string presumedFile() override;

private:
    struct Conditional {
        PpToken directive;
        bool wasTaken = false;
        bool hasElse = false;
        /// The name it tests, while it may still turn out to be an include guard.
        std::optional<std::uint32_t> guard;
    };
    struct OpenFile {
        Header header;
        Lexer lexer;
        std::vector<Conditional> conditionals;
        /// Directives and tokens of running code so far.
        std::size_t itemsRead = 0;
        /// Set by `#line`.
        std::int64_t lineShift = 0;
        std::string_view presumedName;
    };

    // directives.cpp
    OpenFile& current() { return open_.back(); }
    std::optional<PpToken> run(const PpToken& directive);
    void include(const PpToken& directive);
    void enter(const Header& header, Span site);
    void setLine(const PpToken& directive);
    std::optional<PpToken> runPragmaOperator(Span site);

    // definitions.cpp
    void predefine();
    void defineOption(std::string option);
    bool hasMacroName(const PpToken& directive);
    void define(const PpToken& directive);

    // conditionals.cpp
    bool runConditional(const PpToken& directive);
    bool holds(const PpToken& directive);
    bool takesAlternative(const PpToken& directive);
    void skipGroups();
    void closeConditional();
    void reportOpenConditionals();

    Headers& headers_;
    const PreprocessOptions& options_;
    Unit& unit_;
    Expander expander_;
    Pragmas pragmas_;
    std::vector<OpenFile> open_;
    /// Every definition so far: one that is replaced may still be expanding, or be saved by a pragma.
    std::deque<Macro> macros_;
    /// What follows the name of the directive in hand.
    std::vector<PpToken> line_;
    std::size_t includedBytes_ = 0;
};

} // namespace diorama::c::pp
