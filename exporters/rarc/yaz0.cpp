// After 16 bytes of header come groups of a flag byte and eight items: a byte, or a run that repeats earlier
// ones.
#include "exporters/rarc/yaz0.h"

#include "core/base/byte_order.h"
#include "core/base/limits.h"
#include "core/base/words.h"

#include <utility>

namespace diorama::rarc {
namespace {

constexpr std::size_t headerSize = 16;
constexpr std::size_t furthestBack = 0x1000;
constexpr std::size_t shortestRun = 3;
constexpr std::size_t shortestLongRun = 18;
constexpr std::size_t longestRun = shortestLongRun + 0xFF;

struct Run {
    std::size_t back = 0;
    std::size_t length = 0;
};

/// Finds earlier places that start with the same three bytes.
class Window {
public:
    explicit Window(std::string_view bytes) : bytes_(bytes) {}

    Run longestAt(std::size_t at) {
        constexpr int mostTries = 64;
        for (; noted_ < at && noted_ + shortestRun <= bytes_.size(); ++noted_)
            earlier_[noted_ % furthestBack] = std::exchange(latest_[hashAt(noted_)], noted_ + 1);
        const auto wanted = bytes_.substr(at, longestRun);
        Run best;
        auto next = wanted.size() < shortestRun ? 0 : latest_[hashAt(at)];
        for (int tries = 0; next != 0 && at - (next - 1) <= furthestBack && tries < mostTries; ++tries) {
            const auto start = next - 1;
            const auto length = static_cast<std::size_t>(
                std::ranges::mismatch(wanted, bytes_.substr(start)).in1 - wanted.begin());
            best = length > best.length ? Run{at - start, length} : best;
            next = length == wanted.size() ? 0 : earlier_[start % furthestBack];
        }
        return best;
    }

private:
    std::size_t hashAt(std::size_t at) const {
        const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(bytes_[at + index]); };
        return (byte(0) * 961U + byte(1) * 31U + byte(2)) % latest_.size();
    }

    std::string_view bytes_;
    std::size_t noted_ = 0;
    /// Both hold an offset plus 1, or 0 for none.
    std::vector<std::size_t> latest_ = std::vector<std::size_t>(0x8000);
    std::vector<std::size_t> earlier_ = std::vector<std::size_t>(furthestBack);
};

} // namespace

bool isYaz0(std::string_view bytes) {
    return bytes.starts_with("Yaz0");
}

std::size_t unpackedSize(std::string_view bytes) {
    if (!isYaz0(bytes) || bytes.size() < headerSize)
        return bytes.size();
    // The header is not trusted beyond what the data could bear out, at three bytes for the longest run.
    return std::min<std::size_t>(numberAt<std::uint32_t>(bytes, 4, std::endian::big),
                                 bytes.size() / 3 * longestRun);
}

std::optional<std::string> unpackYaz0(FileId file, std::string_view packed, Diagnostics& diagnostics) {
    const auto fail = [&](std::size_t offset, const std::string& cause) {
        diagnostics.error({file, static_cast<std::uint32_t>(offset)}, "{}", cause);
        return std::nullopt;
    };
    if (packed.size() < headerSize)
        return fail(packed.size(), "the file ends inside its Yaz0 header");
    const std::size_t size = numberAt<std::uint32_t>(packed, 4, std::endian::big);
    if (unpackedSize(packed) > limits::unpackedBytes)
        return fail(4, fmt::format("the Yaz0 data unpacks to more than {} MB, the limit",
                                   limits::unpackedBytes / limits::megabyte));
    std::string bytes;
    bytes.reserve(unpackedSize(packed) + longestRun);
    std::size_t at = headerSize;
    const auto next = [&]() -> std::size_t {
        return at++ < packed.size() ? static_cast<unsigned char>(packed[at - 1]) : 0;
    };
    for (std::size_t flags = 0, item = 0; bytes.size() < size; ++item, flags <<= 1) {
        flags = item % 8 == 0 ? next() : flags;
        const auto start = at;
        const auto first = next();
        Run run;
        if ((flags & 0x80) == 0) {
            run.back = ((first & 0xF) << 8 | next()) + 1;
            run.length = first >> 4 != 0 ? (first >> 4) + 2 : next() + shortestLongRun;
        }
        if (at > packed.size())
            return fail(packed.size(),
                        fmt::format("the Yaz0 data ends after {} of the {} bytes that its header "
                                    "promises",
                                    bytes.size(), size));
        if (run.back > bytes.size())
            return fail(start, fmt::format("a Yaz0 run repeats from {} back, but only {} come before it",
                                           counted(run.back, "byte"), bytes.size()));
        if (run.length == 0)
            bytes += static_cast<char>(first);
        for (; run.length > 0; --run.length)
            bytes += bytes[bytes.size() - run.back];
    }
    // Packers pad the file, and some finish their last group.
    constexpr std::size_t mostLeftOver = 32;
    const auto last = packed.find_last_not_of('\0');
    if (bytes.size() > size || last > at + mostLeftOver)
        return fail(4, fmt::format("the Yaz0 header says {} bytes, but the data goes on after byte 0x{:X}",
                                   size, at));
    return bytes;
}

std::string packYaz0(std::string_view bytes) {
    std::string packed = "Yaz0";
    appendNumber<std::uint32_t>(packed, bytes.size(), std::endian::big);
    packed.resize(headerSize);
    Window window(bytes);
    for (std::size_t at = 0, item = 0, flags = 0; at < bytes.size(); ++item) {
        if (item % 8 == 0) {
            flags = packed.size();
            packed += '\0';
        }
        const auto run = window.longestAt(at);
        if (run.length < shortestRun) {
            packed[flags] = static_cast<char>(packed[flags] | 0x80 >> item % 8);
            packed += bytes[at++];
            continue;
        }
        const bool isLong = run.length >= shortestLongRun;
        appendNumber<std::uint16_t>(packed, (isLong ? 0 : run.length - 2) << 12 | (run.back - 1),
                                    std::endian::big);
        if (isLong)
            packed += static_cast<char>(run.length - shortestLongRun);
        at += run.length;
    }
    return packed;
}

} // namespace diorama::rarc
