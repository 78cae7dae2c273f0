#include "exporters/rarc/rarc.h"

#include "core/base/text.h"
#include "exporters/rarc/tree.h"
#include "exporters/rarc/yaz0.h"

#include <algorithm>
#include <unordered_map>

namespace diorama::rarc {
namespace {

class Rarc : public Archive {
public:
    Rarc(FileId file, std::string_view stored) : file_(file), stored_(stored), image_(stored) {}

    bool load(Diagnostics& diagnostics) {
        if (isYaz0(stored_)) {
            auto unpacked = unpackYaz0(file_, stored_, diagnostics);
            if (!unpacked)
                return false;
            image_ = unpacked_ = std::move(*unpacked);
        }
        auto tree = readTree(file_, image_, isYaz0(stored_), diagnostics);
        if (!tree)
            return false;
        tree_ = std::move(*tree);
        list(tree_.folders[0], tree_.folders[0].name);
        return true;
    }

    const std::vector<std::string>& members() const override { return names_; }

    Bytes read(std::string_view member, Diagnostics&) const override {
        const auto found = data_.find(toLower(member));
        return found == data_.end() ? nullptr : std::make_shared<const std::string>(found->second);
    }

    std::optional<std::string> with(const MemberChanges& given, Diagnostics& diagnostics) const override {
        auto changes = given;
        std::erase_if(changes, [this](const auto& change) {
            const auto own = data_.find(toLower(change.first));
            // A member that was added and then undone is empty.
            return own == data_.end() ? change.second->empty() : own->second == *change.second;
        });
        if (changes.empty())
            return std::string(stored_);
        const auto image = std::ranges::all_of(changes, [this](const auto& change) { return fits(change); })
                               ? overwritten(changes)
                               : rebuilt(changes);
        // What has outgrown a limit must not replace an archive that opens.
        if (!readTree(file_, image, isYaz0(stored_), diagnostics))
            return std::nullopt;
        // Some tools note an alignment in the eight bytes after the size.
        return isYaz0(stored_) ? packYaz0(image).replace(8, 8, stored_.substr(8, 8)) : image;
    }

private:
    void list(const Folder& folder, const std::string& path) {
        for (const auto& entry : folder.entries) {
            const auto name = path + '/' + entry.name;
            if (entry.isFolder() && !entry.isLink())
                list(tree_.folders[entry.folder], name);
            else if (!entry.isFolder() && data_.emplace(toLower(name), entry.data).second)
                names_.push_back(name);
        }
    }

    /// Whether it can go where the member is, without touching another that shares those bytes, or the
    /// directory.
    bool fits(const MemberChanges::value_type& change) const {
        const auto own = data_.find(toLower(change.first));
        if (own == data_.end() || own->second.size() != change.second->size() ||
            static_cast<std::size_t>(own->second.data() - image_.data()) < tree_.directoryEnd)
            return false;
        return std::ranges::none_of(data_, [&](const auto& other) {
            return &other != &*own && other.second.begin() < own->second.end() &&
                   own->second.begin() < other.second.end();
        });
    }

    std::string overwritten(const MemberChanges& changes) const {
        std::string image(image_);
        for (const auto& [name, bytes] : changes)
            image.replace(data_.at(toLower(name)).data() - image_.data(), bytes->size(), *bytes);
        return image;
    }

    std::string rebuilt(const MemberChanges& changes) const {
        auto tree = tree_;
        for (const auto& [name, bytes] : changes)
            tree.put(name, *bytes);
        return writeTree(tree);
    }

    FileId file_;
    std::string_view stored_;
    std::string unpacked_;
    std::string_view image_;
    Tree tree_;
    std::vector<std::string> names_;
    /// By the name in lower case.
    std::unordered_map<std::string, std::string_view> data_;
};

} // namespace

bool isArchive(std::string_view bytes) {
    return isYaz0(bytes) || bytes.starts_with("RARC") || bytes.starts_with("CRAR");
}

std::shared_ptr<const Archive> open(FileId file, std::string_view bytes, Diagnostics& diagnostics) {
    auto archive = std::make_shared<Rarc>(file, bytes);
    return archive->load(diagnostics) ? archive : nullptr;
}

std::string create(const std::vector<std::pair<std::string, Bytes>>& members, std::endian order) {
    Tree tree{order};
    for (const auto& [name, bytes] : members)
        tree.put(name, *bytes);
    return writeTree(tree);
}

} // namespace diorama::rarc
