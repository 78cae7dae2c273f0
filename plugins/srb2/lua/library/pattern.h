// Lua's patterns. One is read into a list of steps, which are then tried against a text.
#pragma once

#include "plugins/srb2/lua/vm/machine.h"

#include <bitset>

namespace diorama::srb2::lua {

class TextPattern {
public:
    /// A malformed one is an error in the script. Without `mayAnchor`, a first `^` stands for itself.
    TextPattern(Machine& vm, std::string_view written, bool mayAnchor = true);

    bool isAnchored() const { return isAnchored_; }
    /// Whether it matches exactly here. The rest tell of the last match.
    bool matchesAt(std::string_view text, std::size_t start);
    /// Whether it matches here or, unless it is anchored, further on.
    bool search(std::string_view text, std::size_t from);

    std::size_t start() const { return start_; }
    std::size_t end() const { return end_; }
    std::size_t captureCount() const { return captures_.size(); }
    /// The first is the whole match, if there are none.
    Value capture(std::size_t index) const;
    void pushCaptures() const;

private:
    using Letters = std::bitset<256>;
    struct Step {
        enum class Kind : std::uint8_t { Letter, Open, Close, Repeat, Balance, Frontier, End };
        Kind kind = Kind::Letter;
        Letters letters;
        /// One of `?*+-` after a letter, or 0.
        char count = 0;
        char opener = 0, closer = 0;
        std::size_t capture = 0;
    };
    struct Capture {
        std::size_t start = 0, end = 0;
        bool isPosition = false;
    };

    char take(std::string_view& rest) const;
    Letters readSet(std::string_view& rest) const;
    Step readEscape(std::string_view& rest, const std::vector<std::size_t>& open) const;
    /// Where a step that has no choice ends; `npos` if it fails.
    std::size_t pass(const Step& step, std::size_t at);
    bool matchFrom(std::size_t step, std::size_t at);

    Machine& vm_;
    std::vector<Step> steps_;
    std::vector<Capture> captures_;
    bool isAnchored_ = false;
    std::string_view text_;
    std::size_t start_ = 0, end_ = 0;
};

} // namespace diorama::srb2::lua
