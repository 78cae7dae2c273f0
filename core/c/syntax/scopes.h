#pragma once

#include <cstdint>
#include <vector>

namespace diorama::c {

/// What each name means in nested scopes, by `Token::name`. A look-up is one index.
template <class Meaning>
class Scopes {
public:
    explicit Scopes(std::size_t nameCount) : innermost_(nameCount) {}

    /// A value-initialised `Meaning` if the name has none.
    const Meaning& find(std::uint32_t name) const { return innermost_[name].meaning; }
    bool isInCurrent(std::uint32_t name) const { return innermost_[name].depth == starts_.size() + 1; }
    bool atFileScope() const { return starts_.empty(); }

    void bind(std::uint32_t name, const Meaning& meaning) {
        hidden_.emplace_back(name, innermost_[name]);
        innermost_[name] = {meaning, starts_.size() + 1};
    }
    void enter() { starts_.push_back(hidden_.size()); }
    void leave() {
        for (; hidden_.size() > starts_.back(); hidden_.pop_back())
            innermost_[hidden_.back().first] = hidden_.back().second;
        starts_.pop_back();
    }

private:
    struct Entry {
        Meaning meaning{};
        std::size_t depth = 0;
    };
    std::vector<Entry> innermost_;
    std::vector<std::pair<std::uint32_t, Entry>> hidden_;
    std::vector<std::size_t> starts_;
};

} // namespace diorama::c
