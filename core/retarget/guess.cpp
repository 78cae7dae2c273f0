#include "core/retarget/guess.h"

#include "core/base/text.h"
#include "core/base/text_file.h"

#include <algorithm>

namespace diorama::retarget {
namespace {

using Words = std::vector<std::string>;

/// Games have different words for the same job.
const std::array<Words, 4> synonyms{{{"coin", "ring", "gem", "star"},
                                     {"spring", "trampoline"},
                                     {"platform", "lift", "elevator"},
                                     {"sign", "signpost"}}};

const Words prepositions{"in", "of", "on", "with"};

enum class Likeness : std::uint8_t { None, BothEnemies, Synonym, SameNoun, SameName };

bool isLower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

bool isUpper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

/// "YellowSpring (550)" and "yellow spring" have the same.
Words wordsOf(std::string_view title) {
    Words words;
    char former = ' ';
    for (const char letter : title.substr(0, title.find('('))) {
        if (isLower(letter) || isUpper(letter)) {
            if (isLower(former) ? isUpper(letter) : !isUpper(former))
                words.emplace_back();
            words.back() += toLower({&letter, 1});
        }
        former = letter;
    }
    return words;
}

/// What the thing is: a "yellow coin" is a coin, but a "row of coins" is a row.
const std::string& nounOf(const Words& words) {
    return *std::prev(
        std::find_first_of(words.begin() + 1, words.end(), prepositions.begin(), prepositions.end()));
}

bool areSynonyms(const std::string& one, const std::string& other) {
    return std::ranges::any_of(synonyms, [&](const Words& group) {
        return std::ranges::count(group, one) != 0 && std::ranges::count(group, other) != 0;
    });
}

bool isEnemy(const KnownType& type) {
    return toLower(type.category).starts_with("enem");
}

Likeness likenessOf(const KnownType& one, const KnownType& other) {
    const auto left = wordsOf(one.title);
    const auto right = wordsOf(other.title);
    if (left.empty() || right.empty())
        return Likeness::None;
    if (joinList(left, "") == joinList(right, ""))
        return Likeness::SameName;
    if (nounOf(left) == nounOf(right))
        return Likeness::SameNoun;
    if (areSynonyms(nounOf(left), nounOf(right)))
        return Likeness::Synonym;
    return isEnemy(one) && isEnemy(other) ? Likeness::BothEnemies : Likeness::None;
}

} // namespace

const KnownType* likeliestType(const KnownType& type, std::span<const KnownType> candidates) {
    const KnownType* best = nullptr;
    // What the level places is the plain kind: a ring is more like its coins than like some "water ring".
    std::tuple<bool, bool, Likeness, std::size_t> bestRank;
    for (const auto& candidate : candidates) {
        const auto likeness = likenessOf(type, candidate);
        const std::tuple rank(likeness == Likeness::SameName,
                              likeness >= Likeness::Synonym && candidate.count != 0, likeness,
                              candidate.count);
        if (likeness != Likeness::None && rank > bestRank) {
            best = &candidate;
            bestRank = rank;
        }
    }
    return best;
}

} // namespace diorama::retarget
