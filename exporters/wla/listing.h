// The code, variables and tables of WLA-DX assembly files, with macros expanded. Nothing is encoded.
#pragma once

#include "core/base/diagnostics.h"
#include "exporters/wla/expression.h"

#include <map>
#include <span>

namespace diorama::wla {

/// An instruction, or any line that has no other meaning here.
struct Statement {
    /// In lower case, without its size.
    std::string operation;
    /// 'b', 'w', 'l' or none.
    char size = 0;
    std::string operand;
    Span span;

    bool operator==(const Statement& other) const {
        return operation == other.operation && size == other.size && operand == other.operand;
    }
};

struct Listing {
    std::vector<Statement> statements;
    /// To the statement that follows. Local and unnamed ones, such as `-`, occur more than once.
    std::multimap<std::string, std::size_t, std::less<>> labels;
    std::map<std::string, std::uint32_t, std::less<>> constants;
    /// The variables of all RAM sections, by their offsets in one block.
    std::map<std::string, std::uint32_t, std::less<>> variables;
    std::uint64_t variableBytes = 0;
    /// What `.db` and `.dw` lay down, and the offset of each label in it.
    std::string tableBytes;
    std::map<std::string, std::uint32_t, std::less<>> tables;

    bool operator==(const Listing&) const = default;

    /// The statement that a jump from statement `from` means by this label.
    std::optional<std::size_t> target(std::string_view label, std::size_t from) const;
};

/// Reports nothing: a line that makes no sense matters only if it is run.
Listing readListing(std::span<const FileId> sources, const FileReader& files);

} // namespace diorama::wla
