#include "plugins/sm64/models/model_files.h"

#include "core/base/cache_file.h"
#include "core/base/readers.h"
#include "core/c/preprocess/literals.h"
#include "plugins/sm64/models/vertex_text.h"
#include "plugins/sm64/source/evaluate.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

using c::Tok;

constexpr std::string_view includedFolder = ":/sm64/included/";
constexpr std::string_view generatedEnding = ".inc.c";

/// One file alone: what it includes reads as its own name in quotes, or as nothing if it is a header.
class LoneFile : public DiskReader {
public:
    Bytes read(FileId file) const override {
        const std::string_view path = file.path();
        if (!path.starts_with(includedFolder)) {
            const auto text = DiskReader::read(file);
            return text ? std::make_shared<std::string>(withVerticesQuoted(*text)) : nullptr;
        }
        const auto written = path.substr(includedFolder.size());
        return std::make_shared<std::string>(
            written.ends_with(generatedEnding) ? fmt::format("\"{}\"\n", written) : "");
    }
    FileId find(std::string_view folder, std::string_view written) const override {
        if (written.starts_with("config/") || written.starts_with("config_"))
            return DiskReader::find(folder, written);
        return FileId(std::string(includedFolder).append(written));
    }
};

std::size_t sharedLength(FileId left, FileId right) {
    return std::ranges::mismatch(left.path(), right.path()).in1 - left.path().begin();
}

} // namespace

const ModelFiles::File& ModelFiles::read(FileId file) {
    const auto [entry, isNew] = files_.try_emplace(file);
    auto& parsed = entry->second;
    if (!isNew)
        return parsed;
    Diagnostics unheard;
    parsed.stream = c::preprocess(
        file, LoneFile(),
        {.defines = defines_,
         .prelude = {FileId(base_ + "/include/config.h"), FileId(":/sm64/include/diorama/drawing.h")},
         .requireHeaders = false},
        unheard);
    for (const auto each : parsed.stream.files)
        note(each);
    for (const auto& array : initialisedIn(parsed.stream.tokens))
        parsed.arrays.try_emplace(array.name->text, file, array.value);
    return parsed;
}

void ModelFiles::note(FileId file) const {
    if (file && !file.isBuiltIn() && !stamps_.contains(file))
        stamps_[file] = stampOf(file);
}

std::vector<c::DefinitionIndex::Place> ModelFiles::nearestFirst(std::string_view name, FileId from) const {
    auto places = index_->placesOf(name);
    std::ranges::stable_sort(places, std::greater(),
                             [&](const auto& place) { return sharedLength(place.file, from); });
    return places;
}

FileId ModelFiles::nearestHolder(std::string_view name, FileId from) const {
    const auto places = nearestFirst(name, from);
    return places.empty() ? FileId() : places.front().file;
}

const ModelArray* ModelFiles::find(std::string_view name, FileId from) {
    for (const auto& place : nearestFirst(name, from)) {
        const auto& arrays = read(place.file).arrays;
        if (const auto found = arrays.find(name); found != arrays.end())
            return &found->second;
    }
    return nullptr;
}

FileId ModelFiles::pictureOf(const ModelArray& array) const {
    if (array.value.empty() || array.value[0].kind != Tok::String ||
        !array.value[0].text.ends_with(".inc.c\""))
        return {};
    const auto quoted = array.value[0].text;
    const auto written = std::string(quoted.substr(1, quoted.size() - generatedEnding.size() - 2)) + ".png";
    // A level that was exported outside a checkout has its pictures beside it.
    const DiskReader disk;
    const auto inCheckout = disk.find(base_, written);
    const auto beside = disk.find(array.file.folder(), written.substr(written.rfind('/') + 1));
    note(inCheckout);
    note(beside);
    return !disk.read(inCheckout) && disk.read(beside) ? beside : inCheckout;
}

std::int64_t numberIn(Tokens tokens) {
    // The bytes of a texture may come eight at a time, which arithmetic has no room for.
    if (Diagnostics unheard; tokens.size() == 1 && tokens[0].kind == Tok::Number)
        if (const auto number = c::readNumber(tokens[0], unheard); !number.isFloating)
            return static_cast<std::int64_t>(number.integer);
    return evaluate(tokens, {}).value_or(0);
}

std::vector<std::int64_t> numbersIn(Tokens list) {
    if (list.size() == 1 && areQuotedVertices(list[0].text))
        return quotedNumbers(list[0].text);
    if (list.size() > 2 && list[0].text.starts_with("gdSPDefLights"))
        list = list.subspan(2, list.size() - 3);
    std::vector<std::int64_t> numbers;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= list.size(); ++at) {
        const auto kind = at == list.size() ? Tok::Comma : list[at].kind;
        if (kind != Tok::Comma && kind != Tok::LeftBrace && kind != Tok::RightBrace)
            continue;
        if (at > start)
            numbers.push_back(numberIn(list.subspan(start, at - start)));
        start = at + 1;
    }
    return numbers;
}

} // namespace diorama::sm64
