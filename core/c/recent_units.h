// An edit changes one source, so the others are kept parsed from one compilation to the next.
#pragma once

#include "core/c/checkout/omissions.h"
#include "core/c/checkout/tolerant_parser.h"
#include "core/c/compiler.h"
#include "core/c/debug/source_set.h"
#include "core/c/syntax/shared_declarations.h"

#include <unordered_map>

namespace diorama::c {

/// Never changes once it is remembered, so programs and threads share it.
struct ParsedUnit {
    explicit ParsedUnit(const DataModel& model) : types(std::make_shared<Types>(model)) {}

    /// A program needs these, and not the tree.
    std::shared_ptr<Types> types;
    /// Without its tokens.
    Unit unit;
    Failures failures;
    /// All that it read.
    SourceSet files;

    // Only for a checkout's source.
    /// Its definitions with external linkage, by key.
    std::unordered_map<std::string_view, const Symbol*> exported;
    /// They were read as empty.
    std::vector<Omissible> omitted;

    // Only for one that was given to `compile`.
    Diagnostics diagnostics;
    std::shared_ptr<const Offers> offers;
    SharedDeclarations::Answers answers;
    /// Of the files that it keeps alive.
    std::size_t textBytes = 0;

    /// Roughly, in memory.
    std::size_t bytes() const;
};

enum class Strictness : std::uint8_t { Strict, ErrorsAreWarnings, OfCheckout };

/// All but the files that decides how a source is parsed.
std::string keyOf(FileId source, Strictness strictness, const PreprocessOptions& preprocessing,
                  const CompileOptions& options);

/// Null unless one was remembered in this process, and no file that it read has changed.
std::shared_ptr<const ParsedUnit> findRecentUnit(const std::string& key, const FileReader& files);
void rememberUnit(const std::string& key, std::shared_ptr<const ParsedUnit> parsed);

} // namespace diorama::c
