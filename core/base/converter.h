#pragma once

#include <string>
#include <string_view>

namespace diorama {

/// Turns text of one encoding into another. The names are iconv's. It belongs to one thread.
class Converter {
public:
    Converter(const char* to, const char* from);
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter();

    /// Takes what it can convert off the front of `rest`.
    std::string take(std::string_view& rest) const;

private:
    /// Null if the system lacks one of the encodings.
    void* handle_;
};

} // namespace diorama
