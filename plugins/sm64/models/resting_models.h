// A checkout's Palette shows hundreds of models, which take as long to read as its level does to compile.
#pragma once

#include "core/base/cache_file.h"
#include "core/c/checkout/definition_index.h"
#include "core/level/shape.h"

namespace diorama::sm64 {

/// Models at rest, kept in the cache until a file that one came from changes, or a file of models comes or
/// goes.
class RestingModels {
public:
    /// `checkout` tells it, and how it is read, from any other.
    RestingModels(std::string checkout, const c::DefinitionIndex& index);

    /// Null if it is not known.
    const std::vector<Model>* find(const std::string& key) const;
    void add(const std::string& key, std::vector<Model> models);
    /// If any were added. `sources` are all the files that were looked at for those, with their stamps then.
    void store(const std::map<FileId, std::string>& sources);

private:
    void load();

    CacheName name_;
    std::uint64_t modelFiles_ = 0;
    std::map<FileId, std::string> stamps_;
    std::map<std::string, std::vector<Model>> models_;
    bool hasNews_ = false;
};

} // namespace diorama::sm64
