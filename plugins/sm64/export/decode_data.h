#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace diorama::sm64 {

struct DecodedData {
    std::string source;
    /// Set if the bytes begin as collision but end too soon: the offset of the part that is cut off.
    std::optional<std::size_t> cutAt;
};

/// Collision, macro objects and trajectories, as C; what follows them is kept as bytes. Empty if the bytes
/// begin as none of these.
std::optional<DecodedData> decodeData(std::string_view bytes, std::uint32_t base);

} // namespace diorama::sm64
