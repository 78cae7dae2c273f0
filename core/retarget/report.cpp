#include "core/retarget/report.h"

#include "core/base/text_file.h"

#include <algorithm>

namespace diorama::retarget {

std::string_view headingOf(Topic topic) {
    constexpr std::array headings{
        "Carried over",         "Objects that are left out",           "Objects that are changed",
        "Fields that are lost", "Parts of the level that stay behind", "To look at in the new level"};
    return headings[static_cast<std::size_t>(topic)];
}

void Report::add(Topic topic, std::string text, std::optional<std::size_t> object) {
    auto& findings = topics_[topic];
    const auto [place, isNew] = places_.try_emplace({topic, text}, findings.size());
    auto& objects =
        (isNew ? findings.emplace_back(Finding{std::move(text)}) : findings[place->second]).objects;
    if (object && !std::ranges::binary_search(objects, *object))
        objects.insert(std::ranges::upper_bound(objects, *object), *object);
}

std::string objectsText(std::span<const std::size_t> objects, Detail detail) {
    constexpr std::size_t briefRuns = 6;
    if (objects.size() < 2)
        return objects.empty() ? "" : fmt::format("object {}", objects.front());
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < objects.size(); first = ++last) {
        while (last + 1 < objects.size() && objects[last + 1] == objects[last] + 1)
            ++last;
        runs.push_back(first == last ? std::to_string(objects[first])
                                     : fmt::format("{}-{}", objects[first], objects[last]));
    }
    if (detail == Detail::Brief && runs.size() > briefRuns) {
        runs.resize(briefRuns);
        runs.back() = "...";
    }
    return fmt::format("{} objects: {}", objects.size(), joinList(runs));
}

std::string reportText(const Report& report, Detail detail) {
    auto text = fmt::format("{}\n{}\n", report.headline, report.settings);
    for (const auto& [topic, findings] : report.topics()) {
        text += fmt::format("\n{}\n", headingOf(topic));
        for (const auto& [words, objects] : findings)
            text += objects.empty() ? fmt::format("  {}\n", words)
                                    : fmt::format("  {} [{}]\n", words, objectsText(objects, detail));
    }
    return text;
}

} // namespace diorama::retarget
