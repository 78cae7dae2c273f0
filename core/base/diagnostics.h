#pragma once

#include "core/base/span.h"

#include <fmt/core.h>

#include <optional>
#include <vector>

namespace diorama {

enum class Severity : std::uint8_t { Warning, Error };

struct Note {
    Span span;
    std::string message;
};

/// The one sensible way to mend a problem of a placement.
struct Fix {
    /// Names its undo step, such as "Widen the patrol span".
    std::string title;
    /// Fields, and what a user would type into them. With none, the placement is deleted.
    std::vector<std::pair<std::string, std::string>> sets;
};

struct Diagnostic {
    Severity severity = Severity::Error;
    Span span;
    std::string message;
    std::vector<Note> notes;
    /// The placement and the field at fault, where there is one.
    std::optional<std::uint64_t> placement;
    std::string field;
    std::optional<Fix> fix;
};

class Diagnostics {
public:
    template <class... Args>
    Diagnostic& error(Span span, fmt::format_string<Args...> text, Args&&... args) {
        return add({Severity::Error, span, fmt::vformat(text, fmt::make_format_args(args...))});
    }
    template <class... Args>
    Diagnostic& warning(Span span, fmt::format_string<Args...> text, Args&&... args) {
        return add({Severity::Warning, span, fmt::vformat(text, fmt::make_format_args(args...))});
    }
    /// The reference lasts until the next addition.
    Diagnostic& add(Diagnostic diagnostic);
    void append(const Diagnostics& other);

    const std::vector<Diagnostic>& all() const { return all_; }
    std::size_t errorCount() const { return errorCount_; }
    bool hasErrors() const { return errorCount_ != 0; }

private:
    std::vector<Diagnostic> all_;
    std::size_t errorCount_ = 0;
};

/// Both count from 1; the column counts characters.
struct LineColumn {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
};

LineColumn lineColumnAt(std::string_view text, std::uint32_t offset);

/// "file:line:column", or "file: byte 0x1A" in a binary file.
std::string describe(Span span, const FileReader& files);

/// "file:line:column: error: text", then a line for each note. Ends with a newline.
std::string describe(const Diagnostic& diagnostic, const FileReader& files);
std::string describe(const Diagnostics& diagnostics, const FileReader& files);

} // namespace diorama
