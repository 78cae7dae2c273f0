#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace diorama::cli {

inline constexpr int exitSuccess = 0;
inline constexpr int exitBadInput = 1;
inline constexpr int exitBadUsage = 2;

/// The command line as it was typed. Each command reads its own part.
struct Arguments {
    std::string command;
    std::vector<std::string> files;
    std::string engine;
    std::vector<std::string> includePaths;
    std::vector<std::string> defines;
    std::string root;
    std::string map;
    /// `-o`, and the last word of `new` and of `convert`.
    std::string output;
    /// For `list`: placements of every kind.
    bool all = false;
    /// For `check`.
    bool budgets = false;
    std::string format;
    /// `--fields` or `--trace`.
    std::string fields;

    std::vector<std::string> sets;
    std::vector<std::string> adds;
    std::vector<std::string> removes;
    std::vector<std::string> attributes;

    std::optional<std::int64_t> frames;
    std::optional<std::int64_t> every;
    std::optional<std::int64_t> seed;
    std::optional<std::int64_t> act;
    std::optional<std::int64_t> area;
    std::string padFile;
    std::string playerFile;
    std::string recordFile;
    std::string junitFile;

    std::string dependencyFile;
    std::string stampFile;
    bool watch = false;
    std::string targetEngine;
    std::string typeMapFile;
    std::string targetLevel;
    std::string view;

    /// For `tmx2snes`.
    std::string tiledMap;
    std::string tileNumbers;
    bool quiet = false;

    bool littleEndian = false;
    std::string symbolsFile;
    std::optional<std::int64_t> base;

    std::optional<std::int64_t> maxSteps;
};

/// An exit status instead, where it has already answered: help, the version, or wrong usage.
std::variant<Arguments, int> parseArguments(std::vector<std::string> words, std::int64_t mostFrames,
                                            std::ostream& out, std::ostream& err);

} // namespace diorama::cli
