#include "core/c/recent_units.h"

#include "core/base/text_file.h"

#include <list>

namespace diorama::c {
namespace {

constexpr std::size_t maxRememberedBytes = std::size_t{512} << 20;

/// The parsed units of this process, the last used first.
class RecentUnits {
public:
    std::shared_ptr<const ParsedUnit> find(const std::string& key) {
        const std::scoped_lock lock(mutex_);
        const auto found = byKey_.find(key);
        if (found == byKey_.end())
            return nullptr;
        entries_.splice(entries_.begin(), entries_, found->second);
        return found->second->unit;
    }

    void remember(const std::string& key, std::shared_ptr<const ParsedUnit> parsed) {
        const auto bytes = parsed->bytes();
        const std::scoped_lock lock(mutex_);
        if (const auto old = byKey_.find(key); old != byKey_.end())
            forget(old->second);
        entries_.push_front({key, std::move(parsed), bytes});
        byKey_[key] = entries_.begin();
        for (bytes_ += bytes; bytes_ > maxRememberedBytes;)
            forget(std::prev(entries_.end()));
    }

private:
    struct Entry {
        std::string key;
        std::shared_ptr<const ParsedUnit> unit;
        std::size_t bytes = 0;
    };

    void forget(std::list<Entry>::iterator entry) {
        bytes_ -= entry->bytes;
        byKey_.erase(entry->key);
        entries_.erase(entry);
    }

    std::mutex mutex_;
    std::list<Entry> entries_;
    std::unordered_map<std::string, std::list<Entry>::iterator> byKey_;
    std::size_t bytes_ = 0;
};

RecentUnits& recentUnits() {
    // Never destroyed, because freeing every tree would only slow the exit.
    static auto* const units = new RecentUnits;
    return *units;
}

} // namespace

std::size_t ParsedUnit::bytes() const {
    // A symbol or a named type stands for the types and the macros that come with it.
    return unit.expressions.size() * sizeof(Expr) + unit.spellings.size() * sizeof(Spelling) +
           (unit.symbols.size() + unit.namedTypes.size()) * 4 * sizeof(Symbol) + textBytes;
}

std::string keyOf(FileId source, Strictness strictness, const PreprocessOptions& preprocessing,
                  const CompileOptions& options) {
    const auto& model = preprocessing.model;
    auto key = fmt::format("{} {} {} {} {} {} {} {} {} {}\n{}\n\n{}\n\n{}\n", source.index(),
                           static_cast<int>(strictness), model.intBytes, model.charIsSigned,
                           model.maxAlignment, model.longDoubleBytes, model.argumentsRightToLeft,
                           preprocessing.requireHeaders, options.strictCallbacks, options.shareDeclarations,
                           joinList(preprocessing.includePaths, "\n"), joinList(preprocessing.defines, "\n"),
                           joinList(options.factoryBases));
    for (const auto file : preprocessing.prelude)
        key += fmt::format(" {}", file.index());
    return key;
}

std::shared_ptr<const ParsedUnit> findRecentUnit(const std::string& key, const FileReader& files) {
    auto parsed = recentUnits().find(key);
    return parsed && parsed->files.isUnchangedIn(files) ? parsed : nullptr;
}

void rememberUnit(const std::string& key, std::shared_ptr<const ParsedUnit> parsed) {
    recentUnits().remember(key, std::move(parsed));
}

} // namespace diorama::c
