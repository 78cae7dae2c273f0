#include "plugins/sm64/export/decode_data.h"

#include "core/base/text_file.h"
#include "plugins/sm64/files/collision.h"
#include "plugins/sm64/source/tables.h"

namespace diorama::sm64 {
namespace {

/// Reads one array, in each of the ways that it might be meant.
class ArrayDecoder {
public:
    ArrayDecoder(std::string_view bytes, std::size_t start) : bytes_(bytes), at_(start) {}

    bool collision() {
        if (peek() != 0x40)
            return false;
        while (!isCut_) {
            const int code = next();
            if (code == 0x42)
                return add("COL_END()");
            if (code == 0x40)
                counted("COL_INIT(),\n    COL_VERTEX_INIT(", "COL_VERTEX", 3);
            else if (code == 0x41)
                add("COL_TRI_STOP()");
            else if (code == 0x44)
                counted("COL_WATER_BOX_INIT(", "COL_WATER_BOX", 6);
            else if (code != 0x43)
                counted(fmt::format("COL_TRI_INIT({}, ", constantName("SURFACE_", code)),
                        hasForce(code) ? "COL_TRI_SPECIAL" : "COL_TRI", hasForce(code) ? 4 : 3);
            else if (!specialObjects())
                return false;
        }
        return false;
    }

    bool macroObjects() {
        while (peek() != 30) {
            const auto head = static_cast<std::uint16_t>(next());
            const auto* preset = findPreset(macroPresets(), (head & 0x1FF) - 31);
            if (!preset || isCut_)
                return false;
            const auto start =
                fmt::format("{}, {}, {}", preset->name, ((head >> 9) * 45 + 15) / 16, values(3));
            const int parameter = next();
            add(parameter == 0 ? fmt::format("MACRO_OBJECT({})", start)
                               : fmt::format("MACRO_OBJECT_WITH_BHV_PARAM({}, {})", start, parameter));
        }
        next();
        return add("MACRO_OBJECT_END()");
    }

    bool trajectory() {
        // Its points count up from 0, which tells it from a script.
        for (int id = 0; id == 0 || peek() != -1; ++id) {
            if (peek() != id || isCut_)
                return false;
            add(fmt::format("TRAJECTORY_POS({})", values(4)));
        }
        next();
        return add("TRAJECTORY_END()");
    }

    /// Passes the zeros that pad it to a word. False if they are something else.
    bool finish() { return at_ % 4 == 0 || at_ == bytes_.size() || (next() == 0 && !isCut_); }

    const std::string& body() const { return body_; }
    std::size_t end() const { return at_; }
    std::optional<std::size_t> cutAt() const {
        return isCut_ ? std::optional(lastCommandEnd_) : std::nullopt;
    }

private:
    int peek() const {
        return at_ + 2 > bytes_.size()
                   ? 0
                   : static_cast<std::int16_t>(static_cast<std::uint8_t>(bytes_[at_]) << 8 |
                                               static_cast<std::uint8_t>(bytes_[at_ + 1]));
    }

    int next() {
        const int value = peek();
        isCut_ = isCut_ || at_ + 2 > bytes_.size();
        at_ += isCut_ ? 0 : 2;
        return value;
    }

    std::string values(int count) {
        std::vector<std::string> all;
        while (std::ssize(all) < count)
            all.push_back(std::to_string(next()));
        return joinList(all);
    }

    bool add(std::string_view command) {
        body_ += fmt::format("    {},\n", command);
        lastCommandEnd_ = isCut_ ? lastCommandEnd_ : at_;
        return !isCut_;
    }

    void counted(std::string_view heading, std::string_view item, int size) {
        int count = next();
        add(fmt::format("{}{})", heading, count));
        for (; count > 0 && !isCut_; --count)
            add(fmt::format("{}({})", item, values(size)));
    }

    bool specialObjects() {
        constexpr std::array suffixes{"", "_WITH_YAW", "_WITH_YAW_AND_PARAM"};
        int count = next();
        add(fmt::format("COL_SPECIAL_INIT({})", count));
        for (; count > 0 && !isCut_; --count) {
            const auto* preset = findPreset(specialPresets(), next());
            if (!preset)
                return false;
            const int inMacro = preset->extraValues() % 3;
            add(fmt::format("SPECIAL_OBJECT{}({}, {})", suffixes.at(inMacro), preset->name,
                            values(3 + inMacro)));
            if (preset->extraValues() == 3)
                add(values(3));
        }
        return true;
    }

    std::string_view bytes_;
    std::size_t at_;
    std::size_t lastCommandEnd_ = 0;
    bool isCut_ = false;
    std::string body_;
};

std::string rawBytes(std::string_view bytes, std::size_t address) {
    auto source = fmt::format("const u8 data_{:08X}[] = {{", address);
    for (std::size_t at = 0; at < bytes.size(); ++at)
        source +=
            fmt::format("{}0x{:02X},", at % 16 == 0 ? "\n    " : " ", static_cast<std::uint8_t>(bytes[at]));
    return source + "\n};\n";
}

} // namespace

std::optional<DecodedData> decodeData(std::string_view bytes, std::uint32_t base) {
    struct Way {
        bool (ArrayDecoder::*decode)();
        std::string_view declaration;
    };
    constexpr std::array ways{Way{&ArrayDecoder::collision, "Collision collision"},
                              Way{&ArrayDecoder::macroObjects, "MacroObject macro_objs"},
                              Way{&ArrayDecoder::trajectory, "Trajectory trajectory"}};
    std::vector<std::string> arrays;
    for (std::size_t at = 0; at < bytes.size();) {
        const auto start = at;
        std::optional<std::size_t> cutAt;
        for (const auto& way : ways) {
            ArrayDecoder decoder(bytes, start);
            if ((decoder.*way.decode)() && decoder.finish()) {
                arrays.push_back(fmt::format("const {}_{:08X}[] = {{\n{}}};\n", way.declaration, base + start,
                                             decoder.body()));
                at = decoder.end();
                break;
            }
            cutAt = &way == ways.data() ? decoder.cutAt() : cutAt;
        }
        if (at != start)
            continue;
        if (start == 0)
            return cutAt ? std::optional(DecodedData{.cutAt = cutAt}) : std::nullopt;
        arrays.push_back(rawBytes(bytes.substr(start), base + start));
        break;
    }
    return DecodedData{joinList(arrays, "\n")};
}

} // namespace diorama::sm64
