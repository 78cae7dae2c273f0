// Reading the members of a variable, and finding the text that gives each its value.
#pragma once

#include "core/level/schema.h"
#include "plugins/papermario/files/scan.h"

namespace diorama::papermario {

/// "points[2].z" has the steps "points", "[2]" and "z".
std::vector<std::string_view> stepsOf(std::string_view path);
/// A member or element of the same variable.
std::optional<Part> stepInto(const Part& part, std::string_view step);
/// For a path that our own headers are known to have, in the same variable.
Part partAt(const Part& part, std::string_view path);
/// This one follows pointers.
std::optional<Part> findPart(const Sources& sources, Part part, std::string_view path);
/// The elements of an array, or the one record.
std::vector<Part> recordsOf(const Part& whole);

/// As the console holds it, with 0 for every address.
std::string bytesOf(const Part& part);
/// A number; the symbol for an address; the text where only the game's own headers could tell.
/// Empty for a null pointer and for an aggregate.
Value valueOf(const Part& part);
/// 0 for what is no number.
double numberAt(const Part& part, std::string_view path = {});
/// The name of what it points into, or empty.
std::string_view targetOf(const Part& part);
/// For `Level::member` and `ObjectType::member`.
std::optional<Value> memberValue(const Sources& sources, const Part& part, std::string_view path);

/// The braces that are written for exactly this part, or null.
const c::WrittenValue* listOf(const Part& part);
/// Whether the token stands in the running text of one of the user's files, and not in a macro.
bool isInPlace(const c::Token& token);
/// From the first token to the last, with the arguments of macros. No file if they are not in one file.
Span extentOf(const ScannedFile& file, std::uint32_t first, std::uint32_t end);

/// Where a value is written.
struct Spot {
    /// No file if it is not written.
    Span span;
    /// The macro that keeps it from being changed here, or empty.
    std::string lockedBy;
    /// `lockedBy` is a script's variable.
    bool isVariable = false;

    bool isLocked() const { return !lockedBy.empty(); }
    std::string reason() const;
};

/// For a word of a script, give its instruction.
Spot spotOf(const Part& part, const Instruction* instruction = nullptr);

} // namespace diorama::papermario
