#include "core/base/letter_case.h"

#include "core/base/text.h"

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostListings = 4096;
/// FAT's clock ticks this slowly, so a younger folder could change again without a new time.
constexpr std::chrono::seconds coarsestTick(2);

struct Listing {
    fs::file_time_type time;
    std::vector<std::string> names;
};

/// Every `#include` misses in several folders, so each is listed again only when it has changed.
std::shared_ptr<const Listing> listingOf(const std::string& folder) {
    static std::mutex mutex;
    static std::unordered_map<std::string, std::shared_ptr<const Listing>> kept;
    std::error_code error;
    const auto time = fs::last_write_time(folder, error);
    if (error)
        return nullptr;
    const std::scoped_lock lock(mutex);
    if (const auto found = kept.find(folder); found != kept.end() && found->second->time == time)
        return found->second;
    const auto listing = std::make_shared<Listing>(Listing{time});
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        listing->names.push_back(entry->path().filename().string());
    if (kept.size() == mostListings)
        kept.clear();
    if (!error && time + coarsestTick < fs::file_time_type::clock::now())
        kept[folder] = listing;
    return listing;
}

/// Mends one name, if its folder is there.
bool respellIn(const std::string& folder, std::string& path, std::size_t start, std::size_t length) {
    const auto listing = listingOf(folder);
    if (!listing)
        return false;
    const auto name = std::string_view(path).substr(start, length);
    if (std::ranges::find(listing->names, name) != listing->names.end())
        return true;
    const auto same = std::ranges::find_if(listing->names,
                                           [&](const auto& each) { return equalsIgnoringCase(each, name); });
    if (same != listing->names.end())
        path.replace(start, length, *same);
    return same != listing->names.end();
}

} // namespace

std::string respeltAsOnDisk(std::string_view written) {
    std::string path(written);
    // Most of a path is right, so the search starts from the deepest folder that exists.
    auto slash = path.rfind('/');
    for (std::error_code ignored;
         slash != 0 && slash != std::string::npos && !fs::is_directory(path.substr(0, slash + 1), ignored);)
        slash = path.rfind('/', slash - 1);
    while (slash != std::string::npos) {
        const auto next = path.find('/', slash + 1);
        if (!respellIn(path.substr(0, slash + 1), path, slash + 1, std::min(next, path.size()) - slash - 1))
            break;
        slash = next;
    }
    return path;
}

} // namespace diorama
