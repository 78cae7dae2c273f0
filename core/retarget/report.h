// What did and did not carry over, grouped so that it can be read.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace diorama::retarget {

enum class Topic : std::uint8_t { Carried, LeftOut, Changed, Fields, Level, Result };

std::string_view headingOf(Topic topic);

struct Finding {
    std::string text;
    /// Indices into the source's placements, ascending. None where it is about the whole level.
    std::vector<std::size_t> objects;
};

class Report {
public:
    /// The same text again adds its object to the first.
    void add(Topic topic, std::string text, std::optional<std::size_t> object = std::nullopt);
    const std::map<Topic, std::vector<Finding>>& topics() const { return topics_; }

    std::string headline;
    /// The conversion that was used.
    std::string settings;

private:
    std::map<Topic, std::vector<Finding>> topics_;
    std::map<std::pair<Topic, std::string>, std::size_t> places_;
};

enum class Detail : std::uint8_t {
    Brief, ///< cuts long lists of objects short
    Whole,
};

/// "object 3", or "12 objects: 5-15, 19".
std::string objectsText(std::span<const std::size_t> objects, Detail detail);
std::string reportText(const Report& report, Detail detail);

} // namespace diorama::retarget
