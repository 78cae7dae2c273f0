#include "plugins/opensnes/files/makefile.h"

#include "core/base/folders.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

namespace diorama::opensnes {
namespace {

namespace fs = std::filesystem;

constexpr auto npos = std::string_view::npos;
/// Stands for what only make could work out, such as `$(shell ...)`.
constexpr char unknown = '\x01';
/// These two end a variable that names itself, or doubles at every step.
constexpr int mostExpansions = 2000;
constexpr std::size_t longestValue = 1 << 16;
constexpr std::size_t mostBytes = limits::megabyte;
/// In all its lines together. Each file that a wildcard looks at counts as `bytesPerListedFile`.
constexpr std::size_t mostExpandedBytes = 16 * limits::megabyte;
constexpr std::size_t bytesPerListedFile = 64;
constexpr std::size_t mostWords = 10'000;
constexpr std::size_t deepestConditional = 200;
/// How many folders a map or a source may lie below its game's Makefile.
constexpr int deepestFolder = 3;
constexpr std::string_view pvSnesLibRules = "snes_rules";

/// Never leaves `readMakefile`.
struct BeyondLimit {
    std::string what;
};

/// As a shell would split them.
std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words(1);
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '\\' && text.substr(at + 1).starts_with('"'))
            words.back() += text[++at];
        else if (quote ? letter == quote : letter == '"' || letter == '\'')
            quote = quote ? '\0' : letter;
        else if (!quote && (letter == ' ' || letter == '\t'))
            words.resize(words.size() + (words.back().empty() ? 0 : 1));
        else
            words.back() += letter;
        if (words.size() > mostWords)
            throw BeyondLimit{fmt::format("has more than {} words in one value", mostWords)};
    }
    std::erase(words, "");
    return words;
}

class MakefileReader {
public:
    MakefileReader(FileId file, Diagnostics& diagnostics) : file_(file), diagnostics_(diagnostics) {
        variables_["CURDIR"] = {"."};
    }

    Makefile read(std::string_view text) {
        try {
            if (text.size() > mostBytes)
                throw BeyondLimit{fmt::format("is larger than {} MB", mostBytes / limits::megabyte)};
            readLines(text);
            addResults();
            return std::move(result_);
        } catch (const BeyondLimit& beyond) {
            diagnostics_.error(line_, "this Makefile {}, the limit", beyond.what);
            return {};
        }
    }

private:
    enum class Branch : std::uint8_t { Taken, NotYet, Done };

    void readLines(std::string_view text) {
        std::string line;
        std::optional<Span> start;
        for (const auto span : lineSpans(file_, text)) {
            start = start.value_or(span);
            line += text.substr(span.offset, span.length);
            if (line.ends_with('\\')) {
                line.back() = ' ';
                continue;
            }
            readLine(std::exchange(line, {}), *start);
            start.reset();
        }
        if (start)
            readLine(line, *start);
    }

    void addResults() {
        line_ = {file_};
        if (result_.sdk == Sdk::PvSnesLib) {
            addFoundSources();
            addSoundBank("AUDIOFILES", "SOUNDBANK");
        } else {
            variables_.try_emplace("CSRC", MakeWord{"main.c", {file_}});
            addSources("CSRC");
            addSources("ASMSRC");
            addSoundBank("SOUNDBANK_SRC", "SOUNDBANK_OUT");
        }
        addFlags();
    }

    void spend(std::size_t bytes) {
        expandedBytes_ += bytes;
        if (expandedBytes_ > mostExpandedBytes)
            throw BeyondLimit{
                fmt::format("expands to more than {} MB", mostExpandedBytes / limits::megabyte)};
    }

    void readLine(std::string_view line, Span span) {
        line_ = span;
        if (line.starts_with('\t') &&
            (toLower(line).find("tmx2snes") != npos || line.find("TMXCONV") != npos))
            result_.conversions.push_back(wordsOf(expanded(line)));
        line = trim(line.substr(0, line.find('#')));
        if (line.starts_with("include") && line.find(pvSnesLibRules) != npos)
            result_.sdk = Sdk::PvSnesLib;
        const bool active = std::ranges::count(branches_, Branch::Taken) == std::ssize(branches_);
        if (!readConditional(line) && active)
            readAssignment(line, span);
    }

    bool readConditional(std::string_view line) {
        if (const auto holds = condition(line)) {
            if (branches_.size() == deepestConditional)
                throw BeyondLimit{
                    fmt::format("has more than {} conditions inside each other", deepestConditional)};
            branches_.push_back(*holds ? Branch::Taken : Branch::NotYet);
        } else if (line == "endif" && !branches_.empty()) {
            branches_.pop_back();
        } else if ((line == "else" || line.starts_with("else ")) && !branches_.empty()) {
            branches_.back() = branches_.back() != Branch::NotYet               ? Branch::Done
                               : condition(trim(line.substr(4))).value_or(true) ? Branch::Taken
                                                                                : Branch::NotYet;
        } else {
            return false;
        }
        return true;
    }

    std::optional<bool> condition(std::string_view line) {
        const auto keyword = line.substr(0, line.find_first_of(" \t("));
        const auto rest = trim(line.substr(keyword.size()));
        if (keyword == "ifdef" || keyword == "ifndef")
            return variables_.contains(std::string(rest)) == (keyword == "ifdef");
        if (keyword != "ifeq" && keyword != "ifneq")
            return std::nullopt;
        auto text = expanded(rest);
        std::erase(text, unknown);
        auto sides =
            text.starts_with('(') ? splitList(text.substr(1, text.rfind(')') - 1), ',') : wordsOf(text);
        sides.resize(2);
        return (sides[0] == sides[1]) == (keyword == "ifeq");
    }

    void readAssignment(std::string_view line, Span span) {
        const auto equals = line.find('=');
        if (equals == npos || equals == 0)
            return;
        const char kind = line[equals - 1];
        auto names = wordsOf(line.substr(0, line.find_last_not_of(":?+!", equals - 1) + 1));
        std::erase_if(names, [](const auto& word) { return word == "export" || word == "override"; });
        if (names.size() != 1 || (kind == '?' && variables_.contains(names.front())))
            return;
        const auto written = trim(line.substr(equals + 1));
        const auto value = kind == ':'   ? expanded(written)
                           : kind == '!' ? std::string{unknown}
                                         : std::string(written);
        auto& variable = variables_[names.front()];
        variable = {kind == '+' ? std::move(variable.text) + ' ' + value : value, span};
    }

    std::string expanded(std::string_view text) {
        expansionsLeft_ = mostExpansions;
        return expand(text);
    }

    std::string expand(std::string_view text) {
        spend(text.size() + 1);
        std::string result;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (!text.substr(at).starts_with("$(") && !text.substr(at).starts_with("${")) {
                result += text[at];
                continue;
            }
            const auto start = at + 2;
            for (int depth = 0; ++at < text.size();) {
                depth += (text[at] == '(' || text[at] == '{') - (text[at] == ')' || text[at] == '}');
                if (depth == 0)
                    break;
            }
            const bool affordable = expansionsLeft_-- > 0 && result.size() < longestValue;
            result += affordable ? valueOf(expand(text.substr(start, at - start))) : std::string{unknown};
        }
        return result;
    }

    std::string valueOf(const std::string& reference) {
        if (constexpr std::string_view wildcard = "wildcard "; reference.starts_with(wildcard)) {
            std::string names;
            for (const auto& pattern : wordsOf(reference.substr(wildcard.size())))
                names += matches(pattern);
            return names;
        }
        const auto found = variables_.find(reference);
        return found == variables_.end() ? std::string{unknown} : expand(found->second.text);
    }

    /// For a pattern with at most one star, in the file's name.
    std::string matches(std::string_view pattern) {
        const auto folder = pattern.substr(0, pattern.rfind('/') + 1);
        const auto name = pattern.substr(folder.size());
        const auto star = name.find('*');
        if (folder.find('*') != npos || star != name.rfind('*') || pattern.find(unknown) != npos)
            return {unknown, ' '};
        std::string names;
        const auto listed = filesIn((fs::path(file_.folder()) / folder).string());
        spend((listed.size() + 1) * std::max(bytesPerListedFile, pattern.size()));
        for (const auto file : listed)
            if (star == npos ? file.name() == name
                             : file.name().starts_with(name.substr(0, star)) &&
                                   file.name().substr(star).ends_with(name.substr(star + 1)))
                names += fmt::format("{}{} ", folder, file.name());
        return names;
    }

    void addSources(const std::string& name) {
        const auto variable = variables_[name];
        auto words = wordsOf(expanded(variable.text));
        if (std::erase_if(words, [](const auto& word) { return word.find(unknown) != npos; }) != 0)
            diagnostics_.warning(
                variable.span, "only make can work out part of {}; name those files as well as the Makefile",
                name);
        for (auto& word : words)
            result_.sources.push_back({std::move(word), variable.span});
    }

    void addSourcesIn(const std::string& folder, int levelsBelow) {
        for (const auto entry : entriesOf(folder))
            if (entry.extension() == ".c" || entry.extension() == ".asm")
                result_.sources.push_back({relativePath(entry.path(), file_.folder()), {file_}});
            else if (levelsBelow > 0 && isFolder(entry))
                addSourcesIn(entry.path(), levelsBelow - 1);
    }

    void addFoundSources() {
        variables_.try_emplace("SRC", MakeWord{"src"});
        addSourcesIn(std::string(file_.folder()), 0);
        addSourcesIn((fs::path(file_.folder()) / trim(expanded("$(SRC)"))).string(), deepestFolder - 1);
        // The build leaves each C file's assembly beside it.
        std::set<std::string> all;
        for (const auto& source : result_.sources)
            all.insert(source.text);
        std::erase_if(result_.sources, [&](const MakeWord& source) {
            const auto compiled = source.text.substr(0, source.text.rfind('.')) + ".c";
            return source.text != compiled && all.contains(compiled);
        });
        result_.includePaths.emplace_back(".");
    }

    void addSoundBank(const std::string& modules, const std::string& output) {
        if (!variables_.contains(modules))
            return;
        variables_.try_emplace(output, MakeWord{"soundbank"});
        result_.soundModules = wordsOf(expanded(variables_[modules].text));
        result_.soundBankHeader =
            FileId(fmt::format("{}/{}.h", file_.folder(), trim(expanded(variables_[output].text))));
    }

    /// A path into the SDK is unknown, and left out: the preview has headers of its own.
    void addFlags() {
        const auto words = wordsOf(expanded("$(CFLAGS)"));
        for (std::size_t at = 0; at < words.size(); ++at) {
            const auto flag = words[at].substr(0, 2);
            if (flag != "-I" && flag != "-D")
                continue;
            const auto value = words[at] == flag && at + 1 < words.size() ? words[++at] : words[at].substr(2);
            if (!value.empty() && value.find(unknown) == npos)
                (flag == "-I" ? result_.includePaths : result_.defines).push_back(value);
        }
    }

    FileId file_;
    Span line_{file_};
    std::size_t expandedBytes_ = 0;
    Diagnostics& diagnostics_;
    std::map<std::string, MakeWord> variables_;
    std::vector<Branch> branches_;
    int expansionsLeft_ = 0;
    Makefile result_;
};

} // namespace

bool isGameMakefile(FileId file, const FileReader& files) {
    const auto text = files.read(file);
    return text && (text->find("CSRC") != npos || text->find("ASMSRC") != npos ||
                    text->find("$(OPENSNES)/make/") != npos || text->find(pvSnesLibRules) != npos);
}

FileId makefileIn(std::string_view folder, const FileReader& files) {
    for (const auto* name : {"GNUmakefile", "Makefile"})
        if (const auto file = files.find(folder, name); isGameMakefile(file, files))
            return file;
    return {};
}

FileId makefileAbove(FileId file, const FileReader& files) {
    FileId folder(file.folder());
    for (int depth = 0; depth <= deepestFolder; ++depth, folder = FileId(folder.folder()))
        if (const auto makefile = makefileIn(folder.path(), files))
            return makefile;
    return {};
}

Makefile makefileOf(FileId source, const FileReader& files) {
    Diagnostics ignored;
    const auto makefile = makefileAbove(source, files);
    return makefile ? readMakefile(makefile, files, ignored) : Makefile();
}

Makefile readMakefile(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    const auto text = readTextFile(file, files, diagnostics);
    return text ? MakefileReader(file, diagnostics).read(*text) : Makefile();
}

std::vector<FileId> filesIn(std::string_view folder) {
    std::vector<FileId> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (std::error_code ignored; entry->is_regular_file(ignored))
            found.emplace_back(entry->path().generic_string());
    std::ranges::sort(found, [](FileId left, FileId right) { return left.path() < right.path(); });
    return found;
}

} // namespace diorama::opensnes
