// libFuzzer's way in. It ignores flags that begin with two dashes, so those are ours:
//   --list          prints the names of this program's targets
//   --target=NAME   chooses one
//   --prepare=DIR   writes its seeds into DIR/corpus and its words into DIR/words, and quits
#include "core/base/write_files.h"
#include "fuzz/target.h"

#include <algorithm>
#include <cstdlib>

namespace diorama::fuzz {
namespace {

const Target* chosen = nullptr;

std::optional<std::string_view> flag(std::span<char*> words, std::string_view name) {
    for (const std::string_view word : words)
        if (word.starts_with(name))
            return word.substr(name.size());
    return std::nullopt;
}

bool prepare(std::string_view folder) {
    Diagnostics diagnostics;
    int count = 0;
    for (const auto& seed : chosen->seeds())
        writeFile(FileId(fmt::format("{}/corpus/seed-{}", folder, count++)), seed, diagnostics);
    std::string dictionary =
        "\"\\x0d\\x0a\"\n\"\\xef\\xbb\\xbf\"\n\"2147483647\"\n\"-2147483648\"\n\"1e300\"\n";
    for (const auto& word : chosen->words) {
        dictionary += '"';
        for (const char letter : word)
            dictionary += fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
        dictionary += "\"\n";
    }
    writeFile(FileId(fmt::format("{}/words", folder)), dictionary, diagnostics);
    fmt::print(stderr, "{}", describe(diagnostics, Files()));
    return !diagnostics.hasErrors();
}

void start(std::span<char*> words) {
    if (flag(words, "--list")) {
        for (const auto& target : targets())
            fmt::print("{}\n", target.name);
        std::exit(0);
    }
    const auto found = std::ranges::find(targets(), flag(words, "--target=").value_or(""), &Target::name);
    if (found == targets().end()) {
        fmt::print(stderr, "name one of the targets that --list prints, with --target=NAME\n");
        std::exit(2);
    }
    chosen = &*found;
    if (const auto folder = flag(words, "--prepare="))
        std::exit(prepare(*folder) ? 0 : 1);
}

} // namespace
} // namespace diorama::fuzz

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
    diorama::fuzz::start({*words, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    diorama::fuzz::chosen->run({bytes, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
