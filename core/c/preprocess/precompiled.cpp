#include "core/c/preprocess/precompiled.h"

#include "core/base/layered_readers.h"
#include "core/c/preprocess/declaration_set.h"

#include <algorithm>
#include <list>
#include <mutex>
#include <set>

namespace diorama::c::pp {
namespace {

constexpr std::size_t mostKept = 4;
constexpr std::size_t mostSpareTokens = 1 << 19;

bool isPrecompiled(FileId prelude) {
    return prelude.name().ends_with(".pch.h");
}

/// Every answer that the files gave, to tell whether they still give them.
class Answers final : public FileReader {
public:
    /// Only while the prelude is being read.
    const FileReader* source = nullptr;

    Bytes read(FileId file) const override { return texts_[file] = source->read(file); }
    FileId find(std::string_view folder, std::string_view written) const override {
        return found_[{std::string(folder), std::string(written)}] = source->find(folder, written);
    }

    bool areGivenBy(const FileReader& files) {
        for (const auto& [asked, file] : found_)
            if (files.find(asked.first, asked.second) != file)
                return false;
        for (auto& [file, text] : texts_) {
            auto now = files.read(file);
            if (now != text && (!now || !text || *now != *text))
                return false;
            text = std::move(now);
        }
        return true;
    }

private:
    mutable std::map<FileId, Bytes> texts_;
    mutable std::map<std::pair<std::string, std::string>, FileId> found_;
};

/// Reads as empty the headers that would add nothing a second time.
class WithoutRepeats final : public ForwardingReader {
public:
    WithoutRepeats(const FileReader& files, const std::set<FileId>& guarded)
        : ForwardingReader(files), guarded_(guarded) {}

    Bytes read(FileId file) const override {
        return guarded_.contains(file) ? std::make_shared<const std::string>() : below().read(file);
    }

private:
    const std::set<FileId>& guarded_;
};

/// False if a limit ended it.
bool appendFiles(std::span<const FileId> all, Headers& headers, Directives& directives, Unit& unit,
                 std::vector<Token>& tokens, Span& end) {
    try {
        for (const auto file : all)
            if (auto* source = headers.open(file))
                end = appendFile(*source, directives, unit, tokens);
            else
                unit.diagnostics.error({file}, "No such file, or it cannot be read");
        return true;
    } catch (const Abandoned&) {
        end = unit.diagnostics.all().back().span;
        return false;
    }
}

/// The parser's tables grow with the highest name.
std::uint32_t renumberNames(std::vector<Token>& tokens, std::uint32_t nameCount) {
    std::vector<std::uint32_t> numbers(nameCount);
    std::uint32_t count = 0;
    for (auto& token : tokens)
        if (token.kind != Tok::PragmaPack && token.name < nameCount) {
            auto& number = numbers[token.name];
            number = number ? number : ++count;
            token.name = number - 1;
        }
    return count;
}

class Prelude {
public:
    Prelude(PreprocessOptions options, const FileReader& files)
        : options_(std::move(options)), headers_(answers_, options_.includePaths, unit_),
          directives_(headers_, options_, unit_) {
        answers_.source = &files;
        std::vector<Token> tokens;
        Span end;
        isSound_ = appendFiles(options_.prelude, headers_, directives_, unit_, tokens, end);
        for (const auto file : headers_.opened())
            if (const auto& header = *headers_.open(file);
                header.isIncludedOnce || (header.guard && unit_.names[*header.guard].macro))
                guarded_.insert(file);
        declarations_ = DeclarationSet(std::move(tokens), unit_.names.size());
        answers_.source = nullptr;
    }

    bool isFor(const PreprocessOptions& options) const {
        return options.model == options_.model && options.includePaths == options_.includePaths &&
               options.defines == options_.defines && options.prelude == options_.prelude &&
               options.requireHeaders == options_.requireHeaders;
    }

    bool isCurrent(const FileReader& files) { return isSound_ && answers_.areGivenBy(files); }

    /// `all` are the later preludes, then the file.
    TokenStream continueWith(std::span<const FileId> all, const FileReader& files, PreprocessOptions options,
                             Diagnostics& diagnostics) {
        options.defines.clear();
        Unit unit{.names = unit_.names, .diagnostics = unit_.diagnostics};
        const WithoutRepeats reader(files, guarded_);
        Headers headers(reader, options.includePaths, unit);
        headers.open(all.back());
        Directives directives(headers, options, unit);
        auto own = std::move(spare_);
        Span end{all.back()};
        // Ending in the middle of a macro leaves that macro switched off.
        isSound_ = appendFiles(all, headers, directives, unit, own, end) && isSound_;
        own.push_back({.spelling = end, .site = end});
        diagnostics.append(unit.diagnostics);

        TokenStream stream{.tokens = declarations_.neededBy(own), .files = headers.opened()};
        stream.tokens.insert(stream.tokens.end(), own.begin(), own.end());
        own.clear();
        if (own.capacity() <= mostSpareTokens)
            spare_ = std::move(own);
        stream.nameCount = renumberNames(stream.tokens, unit.names.size());
        for (const auto file : headers_.opened())
            if (std::ranges::count(headers.opened(), file) == 0)
                stream.files.push_back(file);
        stream.storage =
            std::make_shared<std::array<std::shared_ptr<TextStore>, 2>>(std::array{unit_.texts, unit.texts});
        return stream;
    }

private:
    PreprocessOptions options_;
    Answers answers_;
    Unit unit_;
    Headers headers_;
    /// Owns the macros that the names point to.
    Directives directives_;
    DeclarationSet declarations_;
    std::set<FileId> guarded_;
    /// Empty. Fresh memory for each file would cost more than filling it does.
    std::vector<Token> spare_;
    bool isSound_ = true;
};

} // namespace

bool hasPrecompiledPrelude(const PreprocessOptions& options) {
    return std::ranges::any_of(options.prelude, isPrecompiled);
}

TokenStream preprocessAfterPrelude(FileId file, const FileReader& files, const PreprocessOptions& options,
                                   Diagnostics& diagnostics) {
    const auto later = std::ranges::find_if(options.prelude, isPrecompiled) + 1;
    auto shared = options;
    shared.prelude.assign(options.prelude.begin(), later);
    std::vector all(later, options.prelude.end());
    all.push_back(file);
    // Making one of these may itself need the prelude.
    for (const auto each : all)
        files.read(each);

    // Expanding a macro marks it, so files take turns with a prelude.
    static std::mutex mutex;
    static std::list<Prelude> kept;
    const std::scoped_lock lock(mutex);
    auto found = std::ranges::find_if(kept, [&](const Prelude& prelude) { return prelude.isFor(shared); });
    if (found != kept.end() && found->isCurrent(files)) {
        kept.splice(kept.begin(), kept, found);
    } else {
        if (found != kept.end())
            kept.erase(found);
        else if (kept.size() == mostKept)
            kept.pop_back();
        kept.emplace_front(std::move(shared), files);
    }
    return kept.front().continueWith(all, files, options, diagnostics);
}

} // namespace diorama::c::pp
