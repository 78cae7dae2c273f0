// Files in the cache folder, in this machine's own byte order. Losing one costs only time.
#pragma once

#include "core/base/span.h"

#include <cstring>
#include <span>
#include <vector>

namespace diorama {

/// `kind` is a folder's name. It holds a number, to be raised when the contents change their form or meaning.
struct CacheName {
    std::string_view kind;
    std::string key;
};

class CacheWriter {
public:
    template <class Plain>
    void add(const Plain& value) {
        static_assert(std::is_trivially_copyable_v<Plain>);
        bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    template <class Plain>
    void addList(const std::vector<Plain>& values) {
        static_assert(std::is_trivially_copyable_v<Plain>);
        addText({reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()});
    }
    void addText(std::string_view text);
    void addCount(std::size_t count) { add(static_cast<std::uint32_t>(count)); }

    void store(const CacheName& name) &&;

private:
    std::string bytes_;
};

/// Takes what a `CacheWriter` added, in the same order. Past the end, everything is zero or empty.
class CacheReader {
public:
    /// It is empty if the file is absent or damaged.
    explicit CacheReader(const CacheName& name);

    template <class Plain>
    Plain take() {
        Plain value{};
        if (const auto bytes = takeBytes(sizeof value); !bytes.empty())
            std::memcpy(&value, bytes.data(), sizeof value);
        return value;
    }
    template <class Plain>
    std::vector<Plain> takeList() {
        const auto bytes = takeText();
        std::vector<Plain> values(bytes.size() / sizeof(Plain));
        if (!values.empty())
            std::memcpy(values.data(), bytes.data(), std::span(values).size_bytes());
        return values;
    }
    /// It lasts as long as the reader.
    std::string_view takeText() { return takeBytes(take<std::uint32_t>()); }
    /// Never more than the bytes that are left.
    std::size_t takeCount();
    bool isEmpty() const { return rest_.empty(); }

private:
    std::string_view takeBytes(std::size_t count);

    Bytes file_;
    std::string_view rest_;
};

/// Its size and the time that it was written. Empty if it is not there.
std::string stampOf(FileId file);

} // namespace diorama
