#pragma once

#include "core/c/preprocess/preprocessor.h"

#include <unordered_map>

namespace diorama::c {

/// A declaration of each name that a unit defines and does not keep static.
struct Offers {
    explicit Offers(const TokenStream& unit);

    std::vector<std::pair<std::string_view, std::vector<Token>>> declarations;
    /// Owns the characters that the tokens view.
    std::shared_ptr<const void> storage;
};

class SharedDeclarations {
public:
    using Declaration = std::shared_ptr<const std::vector<Token>>;
    /// The names that a unit used without declaring them, each with what it was given, or null. The unit's
    /// tokens view these, so they must live as long.
    using Answers = std::vector<std::pair<std::string_view, Declaration>>;

    /// The first offer of a name counts.
    void add(const std::shared_ptr<const Offers>& offers);
    /// Puts a declaration before the first use of each such name that is on offer.
    Answers declareIn(TokenStream& unit) const;
    bool stillGives(const Answers& answers) const;

private:
    Declaration find(std::string_view name) const;

    std::unordered_map<std::string_view, Declaration> byName_;
};

} // namespace diorama::c
