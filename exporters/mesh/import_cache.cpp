#include "exporters/mesh/import_cache.h"

#include "core/base/cache_file.h"

namespace diorama {
namespace {

std::uint64_t digestOf(const Bytes& bytes) {
    return bytes ? std::hash<std::string>()(*bytes) : 0;
}

bool areUnchanged(CacheReader& stored, const FileSource& files) {
    for (auto count = stored.takeCount(); count > 0; --count) {
        const auto path = stored.takeText();
        if (stored.take<std::uint64_t>() != digestOf(files(path)))
            return false;
    }
    return true;
}

} // namespace

Imported cachedImport(const std::string& key, const FileSource& files,
                      const std::function<Imported(const FileSource&)>& import) {
    const CacheName name{"meshes-1", key};
    if (CacheReader stored(name); !stored.isEmpty() && areUnchanged(stored, files))
        return std::string(stored.takeText());
    std::vector<std::pair<std::string, std::uint64_t>> asked;
    auto result = import([&](std::string_view path) {
        auto bytes = files(path);
        asked.emplace_back(path, digestOf(bytes));
        return bytes;
    });
    if (!result)
        return result;
    CacheWriter out;
    out.addCount(asked.size());
    for (const auto& [path, digest] : asked) {
        out.addText(path);
        out.add(digest);
    }
    out.addText(*result);
    std::move(out).store(name);
    return result;
}

} // namespace diorama
