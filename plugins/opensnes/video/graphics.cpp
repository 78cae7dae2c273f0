// Makes a `.pic` or `.pal` from the picture beside it, with the options that the Makefile gives gfx4snes.
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "exporters/bmp/bmp.h"
#include "plugins/opensnes/files/generated.h"
#include "plugins/opensnes/video/video.h"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

namespace diorama::opensnes {

namespace {

struct Options {
    /// The side of the squares that the picture is cut into.
    int blockSize = 8;
    int colours = 16;
    int savedColours = 256;
    bool blankFirstTile = false;
    /// False for a background's tiles, which the preview does not show, and for packed ones.
    bool plainTiles = true;
    bool plainPalette = true;
};

using Words = std::vector<std::string>;

Words split(std::string text, std::string_view separators) {
    std::ranges::replace_if(text, [&](char c) { return separators.find(c) != std::string_view::npos; }, ' ');
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

/// Without comments, and with continued lines joined.
std::vector<std::string> logicalLines(const std::string& makefile) {
    std::vector<std::string> lines(1);
    std::istringstream stream(makefile.substr(byteOrderMarkLength(makefile), limits::megabyte));
    for (std::string line; std::getline(stream, line);) {
        line.erase(std::min(line.find_first_of("#\r"), line.size()));
        lines.back() += line;
        if (line.ends_with('\\'))
            lines.back().back() = ' ';
        else
            lines.emplace_back();
    }
    return lines;
}

using Variables = std::map<std::string, std::string>;

/// Variables that name each other could grow without end.
constexpr std::size_t longestValue = 4096;

/// A variable that is not known stays as it is written.
std::string expand(std::string text, const Variables& variables) {
    constexpr int mostReplacements = 100;
    int replacements = 0;
    for (auto at = text.find('$'); at != std::string::npos && text.size() < longestValue;) {
        const auto opening = text.substr(at + 1, 1);
        const auto end = text.find_first_of("$)}", at + 1);
        const auto found = (opening == "(" || opening == "{") && end != std::string::npos && text[end] != '$'
                               ? variables.find(text.substr(at + 2, end - at - 2))
                               : variables.end();
        if (found != variables.end() && replacements++ < mostReplacements)
            text.replace(at, end + 1 - at, found->second);
        else
            ++at;
        at = text.find('$', at);
    }
    return text;
}

Options parseOptions(const Words& words) {
    Options options;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const auto is = [&](std::string_view brief, std::string_view full) {
            return words[index] == brief || words[index] == full;
        };
        const auto next = index + 1 < words.size() ? parseInteger(words[index + 1]) : std::nullopt;
        const auto number = static_cast<int>(std::clamp<std::int64_t>(next.value_or(0), 0, 256));
        if (is("-s", "--til-size"))
            options.blockSize = number;
        else if (is("-u", "--pal-col-use"))
            options.colours = number;
        else if (is("-o", "--pal-col-output") && number != 0)
            options.savedColours = number;
        else if (is("-b", "--til-blank"))
            options.blankFirstTile = true;
        else if (is("-a", "--pal-rearrange"))
            options.plainPalette = false;
        else if (is("-m", "--map-output") || is("-z", "--til-lzpack") || is("-k", "--til-pack") ||
                 is("-W", "--tile-width") || is("-H", "--tile-height"))
            options.plainTiles = false;
    }
    return options;
}

bool mentions(const std::string& line, std::string_view one, std::string_view other) {
    const auto lower = toLower(line);
    return lower.find(one) != std::string::npos || lower.find(other) != std::string::npos;
}

// The picture's own rule wins over a pattern, and that over the SDK's rule for GFXSRC.
Options optionsFor(std::string_view picture, const std::string& makefile) {
    Variables variables{{"SPRITE_SIZE", "8"}};
    const auto extension = toLower(picture.substr(picture.rfind('.')));
    std::optional<Options> byPattern;
    std::string rule;
    for (const auto& line : logicalLines(makefile)) {
        const auto equals = line.find('=');
        const bool isRecipe = line.starts_with('\t');
        if (!isRecipe && equals != std::string::npos) {
            const auto names = split(line.substr(0, equals), ":?");
            if (names.size() == 1 && toLower(names[0]) != "gfx4snes")
                variables[names[0]] = expand(line.substr(equals + 1), variables).substr(0, longestValue);
        } else if (!isRecipe && line.find(':') != std::string::npos) {
            rule = line.substr(0, longestValue);
        } else if (isRecipe && mentions(line, "gfx4snes", "gfxconv")) {
            const auto command = expand(line, variables);
            // A rule may convert several pictures, each named in its own command.
            const bool namesInput = mentions(command, ".png", ".bmp");
            for (const auto& name : split(namesInput ? command : expand(rule, variables), ":/\\\")}")) {
                if (equalsIgnoringCase(name, picture))
                    return parseOptions(split(command, ""));
                if (name == "%" + extension || name == "$*" + extension)
                    byPattern = parseOptions(split(command, ""));
            }
        }
    }
    return byPattern.value_or(parseOptions({"-s", variables["SPRITE_SIZE"]}));
}

Bytes findMakefile(FileId picture, const FileReader& files, std::vector<FileId>& read) {
    for (const auto* path : {"Makefile", "../Makefile", "../../Makefile", "../../../Makefile"}) {
        const auto file = files.find(picture.folder(), path);
        if (auto bytes = files.read(file)) {
            read.push_back(file);
            return bytes;
        }
    }
    return {};
}

std::string encodePalette(const Png& png, int count) {
    std::string bytes;
    for (std::size_t index = 0; std::cmp_less(index, count); ++index) {
        const auto argb = index < png.palette.size() ? png.palette[index] : 0;
        const auto bgr = (argb >> 19 & 31) | (argb >> 11 & 31) << 5 | (argb >> 3 & 31) << 10;
        bytes += {static_cast<char>(bgr), static_cast<char>(bgr >> 8)};
    }
    return bytes;
}

// The picture's blocks are laid out again, in reading order, in a sheet 128 pixels wide.
std::string encodeTiles(const Png& png, const Options& options) {
    const int size = options.blockSize;
    const int width = png.image.width;
    const int height = png.image.height;
    const int columns = (width + size - 1) / size;
    const int blocks = columns * ((height + size - 1) / size);
    const int sheetColumns = 128 / size;
    const int sheetHeight = (blocks + sheetColumns - 1) / sheetColumns * size;
    const int planes = options.colours == 4 ? 2 : options.colours == 256 ? 8 : 4;

    const auto sheetPixel = [&](int x, int y) {
        const int block = y / size * sheetColumns + x / size;
        const int sourceX = block % columns * size + x % size;
        const int sourceY = block / columns * size + y % size;
        return sourceX < width && sourceY < height
                   ? png.indices[static_cast<std::size_t>(sourceY) * width + sourceX]
                   : 0;
    };
    const std::size_t tileBytes = std::size_t{8} * planes;
    const std::size_t firstTile = options.blankFirstTile ? 1 : 0;
    std::string bytes((firstTile + static_cast<std::size_t>(sheetHeight) * 2) * tileBytes, '\0');
    for (int y = 0; y < sheetHeight; ++y) {
        for (int x = 0; x < 128; ++x) {
            const auto row = (firstTile + static_cast<std::size_t>(y / 8 * 16 + x / 8)) * tileBytes +
                             static_cast<std::size_t>(y % 8 * 2);
            const int colour = sheetPixel(x, y);
            for (int plane = 0; plane < planes; ++plane) {
                auto& byte = bytes[row + static_cast<std::size_t>(plane / 2 * 16 + plane % 2)];
                byte = static_cast<char>(byte | (colour >> plane & 1) << (7 - x % 8));
            }
        }
    }
    return bytes;
}

std::optional<std::string> convert(FileId absent, const FileReader& files, std::vector<FileId>& read) {
    const bool wantsTiles = absent.extension() == ".pic";
    const auto stem = absent.name().substr(0, absent.name().rfind('.'));
    const auto picture = pictureNamed(absent.folder(), stem, files);
    read.push_back(picture);
    const auto bytes = files.read(picture);
    if (!bytes)
        return {};

    const auto makefile = findMakefile(picture, files, read);
    const auto options = optionsFor(picture.name(), makefile ? *makefile : "");
    const bool isBlockSize = options.blockSize >= 8 && options.blockSize <= 64 && 64 % options.blockSize == 0;
    if (wantsTiles ? !options.plainTiles || !isBlockSize : !options.plainPalette)
        return {};
    Diagnostics ignored;
    const auto png =
        picture.extension() == ".bmp" ? decodeIndexedBmp(*bytes) : decodePng(*bytes, picture, ignored);
    if (!png || png->indices.empty())
        return {};
    return wantsTiles ? encodeTiles(*png, options) : encodePalette(*png, options.savedColours);
}

} // namespace

std::optional<std::string> buildGraphics(FileId absent, const FileReader& files, std::vector<FileId>& read) {
    if (absent.extension() != ".pic" && absent.extension() != ".pal")
        return {};
    return convert(absent, files, read).value_or(std::string(noGraphics));
}

} // namespace diorama::opensnes
