// The syntax of a TEXTMAP. To the game, `=` and `;` are only blanks.
#pragma once

#include <string>
#include <string_view>

namespace diorama::srb2 {

/// Every view is a part of the text that was given.
struct UdmfAssignment {
    std::string_view key;
    /// With its quotes.
    std::string_view written;

    std::string_view value() const {
        return written.starts_with('"') ? written.substr(1, written.size() - 2) : written;
    }
};

/// Thrown by `UdmfCursor`.
struct UdmfError {
    std::string_view at;
    std::string message;
};

class UdmfCursor {
public:
    explicit UdmfCursor(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

    /// A word, a quoted string or a brace; empty at the end.
    std::string_view next();
    /// In the block that began with `name`. False at its closing brace.
    bool nextAssignment(std::string_view name, UdmfAssignment& assignment);
    /// Passes the closing brace.
    void skipBlock(std::string_view name);
    /// From the start of `first` to here.
    std::string_view since(std::string_view first) const { return {first.data(), at_}; }

private:
    bool skipComment();
    void skipString();

    const char* at_;
    const char* end_;
};

} // namespace diorama::srb2
