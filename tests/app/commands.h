// Runs diorama-cli's commands on the real engines, inside the test's own process.
#pragma once

#include "app/cli/cli.h"
#include "app/engines.h"
#include "core/base/text_file.h"
#include "support/testing.h"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace diorama::test {

inline const std::vector<std::string> engineIds{"opensnes", "sm64", "papermario", "srb2", "galaxy"};

struct Ran {
    int status = 0;
    std::string out;
    std::string err;
};

inline Ran runWords(const std::vector<std::string>& words) {
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::run(words, builtInEngines(), out, err);
    return {status, out.str(), err.str()};
}

inline Ran runLine(const std::string& line) {
    return runWords(splitList(line, ' '));
}

/// Gives its standard output, or ends the test.
inline std::string succeed(const std::string& line) {
    const auto ran = runLine(line);
    if (ran.status != 0)
        throw std::runtime_error(line + ": " + ran.err);
    return ran.out;
}

/// Every file below a folder, by its path from there.
inline std::map<std::string, std::string> treeOf(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (std::ostringstream bytes; entry.is_regular_file()) {
            bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
            files[entry.path().lexically_relative(folder).generic_string()] = bytes.str();
        }
    return files;
}

} // namespace diorama::test
