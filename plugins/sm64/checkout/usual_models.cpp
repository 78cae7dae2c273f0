#include "plugins/sm64/checkout/usual_models.h"

#include "core/base/readers.h"
#include "core/base/text_file.h"
#include "core/c/preprocess/blank_out.h"
#include "plugins/sm64/checkout/index.h"

#include <algorithm>
#include <utility>

namespace diorama::sm64 {
namespace {

/// A placement says more than any number of spawns.
constexpr int placedWeight = 100;

std::vector<std::string_view> wordsIn(std::string_view text) {
    const auto isInWord = [](unsigned char letter) { return std::isalnum(letter) || letter == '_'; };
    std::vector<std::string_view> words;
    for (auto at = text.begin(); (at = std::find_if(at, text.end(), isInWord)) != text.end();) {
        const auto start = std::exchange(at, std::find_if_not(at, text.end(), isInWord));
        words.emplace_back(start, at);
    }
    return words;
}

class Tally {
public:
    explicit Tally(const Facts& facts) : facts_(facts) {}

    /// In each command or call that takes both, the model comes before the behaviour.
    void count(std::string_view text, int weight) {
        constexpr std::string_view prefix = "MODEL_";
        const auto code = c::blankOutCommentsAndStrings(text);
        for (auto at = code.find(prefix); at != code.npos; at = code.find(prefix, at + 1)) {
            const auto start = code.find_last_of("(,{\n", at);
            const auto words =
                wordsIn(std::string_view(code).substr(start + 1, code.find_first_of(";}\n", at) - start - 1));
            if (words.size() < 2)
                continue;
            const auto behavior =
                std::ranges::find_if(words, [](auto word) { return word.starts_with("bhv"); });
            if (words[0].starts_with("LOAD_MODEL_FROM_") && words.size() > 2)
                usual_.loads.try_emplace(std::string(words[1]), facts_.constant(words[1]).value_or(0),
                                         std::string(words[2]),
                                         std::string(words.size() > 3 ? words[3] : ""));
            else if (words[0].starts_with(prefix) && behavior != words.end())
                votes_[std::string(*behavior)][std::string(words[0])] += weight;
        }
    }

    /// A preset's row has the behaviour first, or last.
    void countPresets(std::string_view text) {
        for (const auto& line : splitList(c::blankOutCommentsAndStrings(text), '\n')) {
            const auto words = wordsIn(line);
            const auto starting = [&](std::string_view prefix) {
                return std::ranges::find_if(words, [&](auto word) { return word.starts_with(prefix); });
            };
            if (starting("bhv") != words.end() && starting("MODEL_") != words.end())
                votes_[std::string(*starting("bhv"))][std::string(*starting("MODEL_"))] += placedWeight;
        }
    }

    UsualModels finish() {
        for (const auto& [behavior, models] : votes_)
            usual_.ofBehavior[behavior] =
                std::ranges::max_element(models, {}, [](const auto& vote) { return vote.second; })->first;
        return std::move(usual_);
    }

private:
    const Facts& facts_;
    UsualModels usual_;
    std::map<std::string, std::map<std::string, int>> votes_;
};

UsualModels readUsualModels(const Facts& facts) {
    const DiskReader disk;
    Tally tally(facts);
    const auto index = lastIndexOfCheckout(facts.root);
    for (const auto& file : index->files()) {
        const auto path = std::string_view(file.id.path()).substr(facts.root.size());
        const bool places = path.starts_with("/levels/") && file.id.name().starts_with("script");
        if (places || path.starts_with("/src/game/") || path.starts_with("/data/"))
            if (const auto text = disk.read(file.id))
                tally.count(*text, places ? placedWeight : 1);
    }
    for (const auto* name :
         {"macro_presets.inc.c", "special_presets.inc.c", "macro_presets.h", "special_presets.h"})
        if (const auto text = disk.read(FileId(facts.root + "/include/" + name)))
            tally.countPresets(*text);
    return tally.finish();
}

} // namespace

std::shared_ptr<const UsualModels> usualModelsOf(const std::shared_ptr<const Facts>& facts) {
    if (!facts->isOfCheckout())
        return std::make_shared<const UsualModels>();
    static std::mutex mutex;
    static std::map<std::string, std::pair<std::shared_ptr<const Facts>, std::shared_ptr<const UsualModels>>>
        byRoot;
    const std::scoped_lock lock(mutex);
    auto& [readWith, usual] = byRoot[facts->root];
    if (std::exchange(readWith, facts) != facts)
        usual = std::make_shared<const UsualModels>(readUsualModels(*facts));
    return usual;
}

} // namespace diorama::sm64
