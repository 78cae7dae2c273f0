#include "plugins/sm64/source/used_names.h"

#include "core/base/characters.h"
#include "core/base/resources.h"
#include "plugins/sm64/source/facts.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace diorama::sm64 {
namespace {

constexpr std::array<std::string_view, 3> longHeaders{"sm64/include/diorama/constants.h",
                                                      "sm64/include/diorama/play_constants.h",
                                                      "sm64/include/diorama/fields.h"};

struct Definition {
    std::size_t header = 0;
    std::size_t offset = 0;
    std::string_view line;
};

bool isNamedAsField(std::string_view name) {
    return name.size() > 1 && name[0] == 'o' && (name[1] < 'a' || name[1] > 'z');
}

void forEachWord(std::string_view source, const auto& visit) {
    for (std::size_t at = 0; at < source.size(); ++at) {
        const auto start = at;
        while (at < source.size() && isNamePart(source[at]))
            ++at;
        if (at != start)
            visit(source.substr(start, at - start));
    }
}

/// The long headers, taken apart once.
class Index {
public:
    Index() {
        for (const auto& resource : resources())
            if (const auto found = std::ranges::find(longHeaders, resource.name); found != longHeaders.end())
                takeApart(found - longHeaders.begin(), resource.bytes);
        for (const auto& resource : resources())
            if (resource.name.starts_with("sm64/include/") &&
                std::ranges::count(longHeaders, resource.name) == 0)
                restore(resource.bytes, blanked_);
    }

    using Texts = std::array<std::string, longHeaders.size()>;

    const Texts& blanked() const { return blanked_; }

    /// Empty unless it is one of our fields.
    std::string_view lineOfField(std::string_view name) const {
        const auto found = isNamedAsField(name) ? definitions_.find(name) : definitions_.end();
        return found == definitions_.end() ? std::string_view() : found->second.line;
    }

    /// Puts back the definition of each name in `source`.
    void restore(std::string_view source, Texts& texts) const {
        forEachWord(source, [&](std::string_view word) {
            if (const auto found = definitions_.find(word); found != definitions_.end()) {
                const auto& [header, offset, line] = found->second;
                line.copy(&texts[header][offset], line.size());
            }
        });
    }

private:
    void takeApart(std::size_t header, std::string_view text) {
        constexpr std::string_view directive = "#define ";
        blanked_[header] = text;
        for (auto at = text.find(directive); at != text.npos; at = text.find(directive, at + 1)) {
            const auto line = text.substr(at, text.find('\n', at) - at + 1);
            const auto name =
                line.substr(directive.size(), line.find(' ', directive.size()) - directive.size());
            if (name.find('(') != name.npos)
                continue;
            definitions_[name] = {header, at, line};
            blanked_[header].replace(at, line.size(), line.size(), ' ');
        }
    }

    std::unordered_map<std::string_view, Definition> definitions_;
    Texts blanked_;
};

const Index& headerIndex() {
    static const Index index;
    return index;
}

} // namespace

std::map<FileId, Bytes> headersOfUsedNames(const ScannedFiles& scanned, const Project& project) {
    const auto& index = headerIndex();
    std::vector<std::string_view> sources(project.defines.begin(), project.defines.end());
    std::map<FileId, Bytes> texts;
    for (const auto& source : scanned)
        texts.insert(source->texts.begin(), source->texts.end());
    for (const auto& [file, text] : texts)
        if (text)
            sources.push_back(*text);
    auto headers = index.blanked();
    for (const auto source : sources) {
        if (source.find("##") != source.npos)
            return {};
        index.restore(source, headers);
    }
    std::map<FileId, Bytes> made;
    for (std::size_t at = 0; at < headers.size(); ++at)
        made[FileId(":/" + std::string(longHeaders[at]))] =
            std::make_shared<std::string>(std::move(headers[at]));
    return made;
}

std::string checkoutNames(const ScannedFiles& scanned, const Facts& facts,
                          const ScannedFiles& checkoutScripts) {
    std::set<std::string_view> words;
    for (const auto& source : scanned)
        for (const auto& [file, text] : source->texts)
            // A header that is really read has its own.
            if (text && !(file.extension() == ".h" && facts.files.read(file)))
                forEachWord(*text, [&](std::string_view word) {
                    if (!isDigit(word[0]))
                        words.insert(word);
                });
    for (const auto& source : scanned)
        for (const auto& array : source->arrays)
            words.erase(array.name);

    std::string header =
        facts.everyTriangleHasForce ? "#undef COL_TRI\n#define COL_TRI(a, b, c) a, b, c, 0\n" : "";
    for (const auto word : words) {
        const auto theirs = facts.constantsByName.find(word);
        if (const auto field = headerIndex().lineOfField(word); !field.empty())
            header += fmt::format("#ifndef {}\n{}#endif\n", word, field);
        else if (theirs != facts.constantsByName.end() && !isNamedAsField(word) && word != "NULL" &&
                 findConstant(word) != theirs->second)
            header += fmt::format("#undef {0}\n#define {0} ({1})\n", word, theirs->second);
    }
    for (const auto& source : checkoutScripts)
        for (const auto& array : source->arrays)
            if (words.contains(array.name) && !array.isStatic)
                header += fmt::format("extern const BehaviorScript {}[];\n", array.name);
    return header;
}

} // namespace diorama::sm64
