#include "plugins/galaxy/checkout/policy.h"

#include "core/base/numbers.h"
#include "core/base/readers.h"
#include "core/base/text.h"
#include "core/c/checkout/definitions.h"
#include "plugins/galaxy/runtime/world.h"

#include <sstream>

namespace diorama::galaxy {
namespace {

FileId builtInFile(std::string_view name) {
    return FileId(fmt::format(":/galaxy/checkout/{}", name));
}

struct Listed {
    std::string word;
    std::string heading;
};

/// The words of a file of `[headings]`, each followed by words. A line that starts with `#` is a comment.
std::vector<Listed> readList(std::string_view name) {
    std::vector<Listed> list;
    std::istringstream text(*DiskReader().read(builtInFile(name)));
    std::string heading;
    for (std::string line; std::getline(text, line);) {
        std::istringstream words(line);
        if (line.starts_with('['))
            heading = line.substr(1, line.rfind(']') - 1);
        else if (!line.starts_with('#'))
            for (std::string word; words >> word;)
                list.push_back({word, heading});
    }
    return list;
}

/// A member of `Class<T>` is asked for as one of `Class`.
std::string withPlainQualifiers(std::string source) {
    for (std::size_t end; (end = source.find(">::")) != source.npos;) {
        const auto start = source.rfind('<', end);
        source.erase(start, end + 1 - start);
    }
    return source;
}

c::Native loggerOf(std::string function) {
    return [function = std::move(function)](c::Call& call) {
        if (const auto& onEvent = call.host<Host>().observer.onEvent)
            onEvent({function, call.span()});
    };
}

/// By the function's name.
c::Natives readStandIns() {
    c::Natives natives;
    for (const auto& [word, heading] : readList("stand_ins.txt")) {
        const auto name = word.starts_with("::")        ? word.substr(2)
                          : word.find(':') == word.npos ? "MR::" + word
                                                        : word;
        if (heading == "logged")
            natives[name] = loggerOf(word);
        else
            natives[name] = [answer = heading == "true" ? 1 : 0](c::Call& call) { call.setResult(answer); };
    }
    return natives;
}

} // namespace

std::string_view leftOutPartOf(std::string_view path) {
    static const auto list = readList("left_out.txt");
    const Listed* longest = nullptr;
    for (const auto& each : list)
        if (path.starts_with(each.word) && (!longest || each.word.size() > longest->word.size()))
            longest = &each;
    return longest ? std::string_view(longest->heading) : std::string_view();
}

const c::Native* standInFor(std::string_view function) {
    static const auto natives = readStandIns();
    auto found = natives.find(function);
    if (const auto colons = function.rfind("::"); found == natives.end() && colons != function.npos)
        found = natives.find(fmt::format("{}::*", function.substr(0, colons)));
    return found == natives.end() ? nullptr : &found->second;
}

FileId replacementFor(std::string_view name) {
    static const auto sources = [] {
        std::map<std::string, FileId, std::less<>> found;
        for (const auto& source : readList("replacements.txt")) {
            const auto text = withPlainQualifiers(*DiskReader().read(builtInFile(source.word)));
            for (const auto& definition : c::outlineDefinitions(text).definitions)
                found.emplace(definition.name, builtInFile(source.word));
        }
        return found;
    }();
    const auto found = sources.find(name);
    return found == sources.end() ? FileId() : found->second;
}

} // namespace diorama::galaxy
