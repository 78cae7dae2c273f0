#include "fuzz/target.h"

#include "core/base/archive.h"
#include "core/base/readers.h"

#include <cstdlib>
#include <mutex>

namespace diorama::fuzz {
namespace {

std::vector<Target>& listed() {
    static std::vector<Target> all;
    return all;
}

/// The same `Bytes` each time, as the open documents give, so that the engines' caches work.
Bytes readOnce(FileId file) {
    static std::mutex mutex;
    static std::map<FileId, Bytes> known;
    const std::scoped_lock lock(mutex);
    const auto found = known.find(file);
    return found != known.end() ? found->second : known[file] = DiskReader().read(file);
}

} // namespace

Listed::Listed(Target target) {
    listed().push_back(std::move(target));
}

const std::vector<Target>& targets() {
    return listed();
}

void require(bool holds, std::string_view promise) {
    if (holds)
        return;
    fmt::print(stderr, "broken promise: {}\n", promise);
    std::abort();
}

bool explained(bool accepted, const Diagnostics& diagnostics, const FileReader& files) {
    require(accepted || diagnostics.hasErrors(), "a refusal gives an error");
    for (const auto& diagnostic : diagnostics.all())
        require(!diagnostic.message.empty(), "a message names a cause");
    require(describe(diagnostics, files).empty() == diagnostics.all().empty(), "messages can be printed");
    return accepted;
}

std::string resource(std::string_view name) {
    const auto bytes = DiskReader().read(FileId(fmt::format(":/{}", name)));
    require(bytes != nullptr, fmt::format("there is a resource '{}'", name));
    return *bytes;
}

FileId Files::put(std::string_view name, std::string_view bytes) {
    const FileId file(fmt::format("{}/{}", folder_.empty() ? "/fuzzed" : folder_, name));
    put(file, std::string(bytes));
    return file;
}

void Files::put(FileId file, std::string bytes) {
    put_[file] = std::make_shared<const std::string>(std::move(bytes));
}

Bytes Files::read(FileId file) const {
    if (const auto found = put_.find(file); found != put_.end())
        return found->second;
    if (file.archive()) {
        Diagnostics unheard;
        return extractMember(file, *this, unheard);
    }
    const bool isInside = !folder_.empty() && file.path().starts_with(folder_ + '/');
    return isInside || file.isBuiltIn() ? readOnce(file) : nullptr;
}

} // namespace diorama::fuzz
