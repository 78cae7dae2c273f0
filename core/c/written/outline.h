// The functions, constants and tables of C or C++ sources, found as a reader would: without compiling them,
// and without expanding their macros.
#pragma once

#include "core/base/span.h"

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace diorama::c {

/// A name, a number or an operator.
struct Word {
    std::string_view text;
    Span span;

    bool isName() const;
};

using Words = std::span<const Word>;

/// The index of the bracket that closes the one at `open`, or the size if none does.
std::size_t closerOf(Words words, std::size_t open);
/// The parts between the separators that no bracket holds.
std::vector<Words> splitAt(Words words, std::string_view separator);
/// From the first to the last. They must not be empty.
Span spanOf(Words words);

class Outline {
public:
    struct Function {
        std::string_view name;
        /// Its class, or empty.
        std::string_view owner;
        Span span;
        /// All that comes before its body, and what its braces hold.
        Words head;
        Words body;
        Words parameters;
    };
    /// The value of a name that the sources do not define, or nothing.
    using OtherConstants = std::function<std::optional<std::int64_t>(std::string_view)>;

    /// With the files that they include in quotes, but without those that are not C or C++.
    /// `nameMacro(x)` reads as plain x.
    Outline(std::vector<FileId> sources, std::span<const std::string> includePaths, const FileReader& files,
            std::string_view nameMacro = {});
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;

    const std::deque<Function>& functions() const { return functions_; }
    /// Each file's, without its directives.
    const std::deque<std::vector<Word>>& files() const { return files_; }

    // These prefer what the file `from` has, since statics may share a name.

    /// A member of `owner` or of one of its bases, or else a free function. Null if there is none.
    const Function* findFunction(std::string_view name, std::string_view owner = {}, FileId from = {}) const;
    /// What the braces of a variable's initialiser hold.
    Words findTable(std::string_view name, FileId from = {}) const;
    /// The body of a macro that takes no arguments.
    Words findMacro(std::string_view name, FileId from = {}) const;
    /// Empty unless it is arithmetic on numbers, enumerators and macros.
    std::optional<std::int64_t> valueOf(Words expression, const OtherConstants& others = {},
                                        int depth = 0) const;
    /// Empty if it has none.
    std::string_view baseOf(std::string_view owner) const;

private:
    struct Definition {
        FileId file;
        Words words;
        /// For an enumerator: how far it comes after the one that `words` gives the value of.
        std::int64_t step = 0;
    };
    using Definitions = std::multimap<std::string_view, Definition>;

    static const Definition* find(const Definitions& definitions, std::string_view name, FileId from);
    /// Gives the names that it includes.
    std::vector<std::string_view> read(FileId file, std::string_view text, std::string_view nameMacro);
    void readScope(Words words, std::string_view owner, int depth);
    void readBraces(Words head, Words inside, std::string_view owner, int depth);
    void readFunction(Words head, Words body, std::string_view owner);
    void readEnumerators(Words inside);

    std::deque<std::string> texts_;
    std::deque<std::vector<Word>> files_;
    std::deque<std::vector<Word>> directives_;
    std::deque<Function> functions_;
    std::multimap<std::string_view, const Function*> functionsByName_;
    Definitions tables_, macros_, enumerators_;
    std::map<std::string_view, std::string_view> bases_;
};

} // namespace diorama::c
