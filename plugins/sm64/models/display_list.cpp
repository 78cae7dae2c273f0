#include "plugins/sm64/models/display_list.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

using Kind = DrawCommand::Kind;

/// The console's own stack of calls holds 18.
constexpr int deepestCall = 32;

} // namespace

class DisplayLists::Reader {
public:
    Reader(DisplayLists& lists, FileId file, DisplayList& list) : lists_(lists), file_(file), list_(list) {}

    /// False after the last command.
    bool read(const ListItem& item) {
        item_ = &item;
        const auto name = item.name;
        if (name == "gsSPDisplayList" || name == "gsSPBranchList")
            add(Kind::Call, {}).list = lists_.find(firstNameIn(argument(0)), file_);
        else if (name.starts_with("gsSP"))
            readGeometry(name.substr(4));
        else if (name.starts_with("gsDP"))
            readColours(name.substr(4));
        return name != "gsSPEndDisplayList" && name != "gsSPBranchList";
    }

private:
    Tokens argument(std::size_t index) const {
        return index < item_->arguments.size() ? item_->arguments[index] : Tokens();
    }
    std::string_view word(std::size_t index) const {
        return argument(index).empty() ? "" : argument(index)[0].text;
    }
    int number(std::size_t index) const { return static_cast<int>(numberIn(argument(index))); }
    const ModelArray* array(std::size_t index) const {
        return lists_.files_.find(firstNameIn(argument(index)), file_);
    }

    const std::vector<std::int64_t>& values(std::size_t index) const {
        const auto* source = array(index);
        const auto [entry, isNew] = lists_.values_.try_emplace(source);
        if (isNew && source)
            entry->second = numbersIn(source->value);
        return entry->second;
    }

    DrawCommand& add(Kind kind, std::array<int, 10> numbers) {
        return list_.commands.emplace_back(DrawCommand{kind, numbers});
    }

    /// `name + 3` and `&name[3]`.
    int elementOf(Tokens address) const {
        const auto mark = std::ranges::find_if(address, [](const c::Token& token) {
            return token.kind == c::Tok::Plus || token.kind == c::Tok::LeftBracket;
        });
        if (mark == address.end())
            return 0;
        const auto end = std::ranges::find(mark, address.end(), c::Tok::RightBracket, &c::Token::kind);
        return static_cast<int>(numberIn({mark + 1, end}));
    }

    /// A set of lights starts with the ambient colour, and the first light's follows.
    void addLight(bool isAmbient) {
        const auto& lights = values(0);
        const auto first = std::size_t{isAmbient ? 0U : 3U};
        if (lights.size() >= first + 3)
            add(isAmbient ? Kind::Ambient : Kind::Light,
                {static_cast<int>(lights[first]), static_cast<int>(lights[first + 1]),
                 static_cast<int>(lights[first + 2])});
    }

    void readGeometry(std::string_view name) {
        if (name == "Vertex") {
            add(Kind::Vertices, {elementOf(argument(0)), number(1), number(2)}).values = &values(0);
        } else if (name == "1Triangle" || name == "2Triangles") {
            for (std::size_t first = 0; first + 3 < item_->arguments.size(); first += 4)
                add(Kind::Triangle, {number(first), number(first + 1), number(first + 2)});
        } else if (name == "SetGeometryMode" || name == "LoadGeometryMode") {
            add(Kind::Mode, {name.starts_with("Load") ? -1 : 0, number(0)});
        } else if (name == "ClearGeometryMode" || name == "GeometryMode") {
            add(Kind::Mode, {number(0), number(1)});
        } else if (name == "GeometryModeSetFirst") {
            add(Kind::Mode, {number(0), number(1) & ~number(0)});
        } else if (name == "Light" && !argument(0).empty()) {
            addLight(argument(0).back().text == "a");
        } else if (name.starts_with("SetLights")) {
            addLight(true);
            addLight(false);
        } else if (name == "LightColor" && (number(0) == 1 || number(0) == 2)) {
            const auto colour = number(1);
            add(number(0) == 1 ? Kind::Light : Kind::Ambient,
                {colour >> 24 & 255, colour >> 16 & 255, colour >> 8 & 255});
        } else if (name == "Texture" && number(4) != 0) {
            add(Kind::Texturing, {number(0), number(1)});
        }
    }

    void readColours(std::string_view name) {
        if (name == "SetCombineMode") {
            add(Kind::Combine, {}).cycles = {cycleNamed(word(0)), cycleNamed(word(1))};
        } else if (name == "SetCombineLERP") {
            auto& cycles = add(Kind::Combine, {}).cycles;
            for (std::size_t index = 0; index < 16; ++index)
                cycles[index / 8][index % 8] = inputNamed(word(index));
        } else if (name == "SetPrimColor") {
            add(Kind::Primitive, {number(2), number(3), number(4), number(5)});
        } else if (name == "SetEnvColor") {
            add(Kind::Environment, {number(0), number(1), number(2), number(3)});
        } else {
            readTextures(name);
        }
    }

    void readTextures(std::string_view name) {
        if (name == "SetTextureImage") {
            add(Kind::Image, {}).array = array(3);
        } else if (name == "LoadBlock" || name == "LoadTile") {
            add(Kind::Load, {number(0)});
        } else if (name.starts_with("LoadTLUT")) {
            if (name.starts_with("LoadTLUT_"))
                add(Kind::Image, {}).array = array(item_->arguments.size() - 1);
            add(Kind::LoadPalette, {});
        } else if (name == "SetTile") {
            add(Kind::Tile, {number(4), number(3), number(0), number(1), number(9), number(10), number(11),
                             number(6), number(7), number(8)});
        } else if (name == "SetTileSize" && number(0) == 0) {
            add(Kind::TileSize, {number(1), number(2), number(3), number(4)});
        } else if (name.starts_with("LoadTextureBlock") || name.starts_with("LoadTextureTile")) {
            readWholeTexture(name);
        }
    }

    /// One macro for the image, its load and its tile. Its last six arguments say how it repeats.
    void readWholeTexture(std::string_view name) {
        const bool hasSize = !name.ends_with("_4b");
        const auto last = std::max<std::size_t>(item_->arguments.size(), 6) - 6;
        add(Kind::Image, {}).array = array(0);
        add(Kind::Tile, {0, 0, number(1), hasSize ? number(2) : 0, number(last), number(last + 2),
                         number(last + 4), number(last + 1), number(last + 3), number(last + 5)});
        add(Kind::Load, {0});
        const auto quarters = [&](std::size_t index) { return (std::clamp(number(index), 1, 1024) - 1) * 4; };
        add(Kind::TileSize, {0, 0, quarters(hasSize ? 3 : 2), quarters(hasSize ? 4 : 3)});
    }

    DisplayLists& lists_;
    FileId file_;
    DisplayList& list_;
    const ListItem* item_ = nullptr;
};

const DisplayList* DisplayLists::find(std::string_view name, FileId from) {
    const auto* array = name.empty() || depth_ == deepestCall ? nullptr : files_.find(name, from);
    if (!array)
        return nullptr;
    const auto [entry, isNew] = lists_.try_emplace(array);
    if (isNew) {
        ++depth_;
        Reader reader(*this, array->file, entry->second);
        for (const auto& item : itemsOf(array->value))
            if (!reader.read(item))
                break;
        --depth_;
    }
    return &entry->second;
}

} // namespace diorama::sm64
