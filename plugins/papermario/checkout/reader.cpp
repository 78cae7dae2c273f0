#include "plugins/papermario/checkout/reader.h"

#include "core/base/system/paths.h"
#include "core/base/text_file.h"
#include "core/c/checkout/checkout_units.h"
#include "plugins/papermario/checkout/generated.h"

#include <algorithm>
#include <mutex>

namespace diorama::papermario {
namespace {

/// Searched last, so that a generated header is used where it does exist.
constexpr std::string_view absentFolder = ":/papermario/absent";
constexpr std::string_view namesFolder = ":/papermario/names";
constexpr std::string_view libraryFolder = ":/papermario/library";

bool comesFromRom(std::string_view written) {
    return std::ranges::any_of(
               std::array{"sprite/", "mapfs/", "message_ids.h", "ld_addrs.h", "icon_offsets.h"},
               [&](const char* start) { return written.starts_with(start); }) ||
           std::ranges::any_of(std::array{".png.h", ".vtx.inc.c", ".gfx.inc.c", "_data.inc.c",
                                          "recipes.inc.c", "effect_table.c"},
                               [&](const char* end) { return written.ends_with(end); });
}

/// A stand-in for a place in the ROM or for the size of an image. Empty for any other name.
std::string_view assetValueFor(std::string_view name) {
    const auto endsWith = [&](const char* end) { return name.ends_with(end); };
    if (std::ranges::any_of(std::array{"_ROM_START", "_ROM_END", "_VRAM", "_VRAM_END"}, endsWith))
        return "((unsigned char*)0)";
    if (std::ranges::any_of(std::array{"_png_width", "_png_height", "_img_width", "_img_height"}, endsWith))
        return "32";
    return {};
}

/// A checkout that has been built declares them, each after its type.
std::set<std::string> findUndeclaredAssets(std::span<const c::Token> tokens) {
    std::set<std::string> used;
    std::set<std::string_view> declared;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at].kind != c::Tok::Identifier || assetValueFor(tokens[at].text).empty())
            continue;
        const auto before = tokens[at - 1].kind;
        if (before == c::Tok::Identifier || (before >= c::Tok::Void && before <= c::Tok::Unsigned))
            declared.insert(tokens[at].text);
        else
            used.emplace(tokens[at].text);
    }
    std::erase_if(used, [&](const std::string& name) { return declared.contains(name); });
    return used;
}

/// Notes each file that is asked for, whether or not it is there.
class Asked : public FileReader {
public:
    explicit Asked(const FileReader& files) : files_(files) {}

    Bytes read(FileId file) const override {
        all.insert(file);
        return files_.read(file);
    }
    FileId find(std::string_view folder, std::string_view written) const override {
        return files_.find(folder, written);
    }

    mutable std::set<FileId> all;

private:
    const FileReader& files_;
};

struct AbsentNames {
    std::vector<FileId> files;
    /// Of the text of those.
    std::size_t hash = 0;
    std::set<std::string> numbers;
    std::set<std::string> assets;
};

} // namespace

void addCheckoutOptions(const Project& project, c::PreprocessOptions& options) {
    const auto isDefined = [&](std::string_view start) {
        return std::ranges::any_of(project.defines,
                                   [&](const auto& define) { return define.starts_with(start); });
    };
    std::string version = "us";
    for (const auto& [define, folder] :
         {std::pair("VERSION_JP", "jp"), {"VERSION_PAL", "pal"}, {"VERSION_IQUE", "ique"}})
        if (isDefined(define))
            version = folder;
    options.includePaths = project.includePaths;
    for (const auto& folder : {"ver/" + version + "/include", "ver/" + version + "/build/include",
                               std::string("include"), std::string("src"), "assets/" + version})
        options.includePaths.push_back(fmt::format("{}/{}", project.root, folder));
    options.includePaths.emplace_back(absentFolder);
    for (const std::string& define :
         {std::string("_LANGUAGE_C"), std::string("_FINALROM"), std::string("F3DEX_GBI_2"),
          std::string("_MIPS_SZLONG=32"), "VERSION=" + version, std::string("DIORAMA_CHECKOUT")})
        if (!isDefined(define.starts_with("VERSION=") ? "VERSION=" : define.substr(0, define.find('='))))
            options.defines.push_back(define);
    options.requireHeaders = false;
}

FileId checkoutPrelude() {
    return FileId(":/papermario/checkout/shared.pch.h");
}

CheckoutReader::CheckoutReader(const FileReader& files, std::string root, c::PreprocessOptions options,
                               NamedNumbers knownNumbers)
    : files_(files), root_(std::move(root)), options_(std::move(options)),
      knownNumbers_(std::move(knownNumbers)) {
    // As the compiler has them, so that the two share the precompiled headers.
    options_.includePaths.emplace_back(c::AbsentHeaders::folder);
    options_.prelude = {checkoutPrelude()};
}

FileId CheckoutReader::generated(std::string_view name) {
    return FileId(fmt::format("{}/{}", absentFolder, name));
}

FileId CheckoutReader::absentNamesOf(FileId source) {
    return FileId(fmt::format("{}/{}{}.h", namesFolder, source.isBuiltIn() ? "ours" : "theirs",
                              source.path().substr(source.isBuiltIn() ? 1 : 0)));
}

Bytes CheckoutReader::read(FileId file) const {
    if (const auto known = texts_.find(file); known != texts_.end())
        return known->second;
    auto bytes = make(file);
    return texts_[file] = std::move(bytes);
}

Bytes CheckoutReader::make(FileId file) const {
    std::string_view path = file.path();
    if (path.starts_with(absentFolder)) {
        path.remove_prefix(std::min(absentFolder.size() + 1, path.size()));
        return path == "nothing.h" ? std::make_shared<const std::string>()
                                   : generateFile(path, root_, files_);
    }
    if (!path.starts_with(namesFolder))
        return files_.read(file);
    path = path.substr(namesFolder.size() + 1, path.size() - namesFolder.size() - 3);
    const FileId source(
        fmt::format("{}{}", path.starts_with("ours") ? ":" : "", path.substr(path.find('/'))));
    return std::make_shared<const std::string>(defineAbsentNames(source));
}

FileId CheckoutReader::find(std::string_view folder, std::string_view written) const {
    const auto [entry, isNew] = found_.try_emplace({std::string(folder), std::string(written)});
    if (isNew)
        entry->second = findAnywhere(folder, written);
    return entry->second;
}

FileId CheckoutReader::findAnywhere(std::string_view folder, std::string_view written) const {
    if (folder == libraryFolder && written == "common.h")
        return FileId(":/papermario/include/common.h");
    // The checkout's own is for a MIPS stack, and its effects are in assembly.
    if (written.ends_with("stdarg.h"))
        return FileId(":/c/include/stdarg.h");
    if (written == "effects/effect_defs.h")
        return generated(written);
    if (folder == absentFolder)
        return findAbsent(written);
    // Forgiving letter case lists folders, so it waits until no folder has the name as it is written.
    const FileId literal(rootLength(written) != 0 || written.starts_with(":/")
                             ? std::string(written)
                             : fmt::format("{}/{}", folder, written));
    if (!read(literal))
        misses_[std::string(written)].emplace_back(folder);
    return literal;
}

FileId CheckoutReader::findAbsent(std::string_view written) const {
    if (comesFromRom(written))
        return generated("nothing.h");
    if (read(generated(written)))
        return generated(written);
    for (const auto& folder : misses_[std::string(written)])
        if (const auto file = files_.find(folder, written); read(file))
            return file;
    return generated(written);
}

std::size_t CheckoutReader::hashOf(const std::vector<FileId>& all) const {
    std::size_t total = std::hash<std::string>()(joinList(options_.defines, "\n"));
    for (const auto file : all) {
        const auto [entry, isNew] = hashes_.try_emplace(file);
        if (const auto text = isNew ? read(file) : nullptr)
            entry->second = std::hash<std::string>()(*text);
        total = total * 31 + entry->second;
    }
    return total;
}

std::string CheckoutReader::defineAbsentNames(FileId source) const {
    static std::mutex mutex;
    static std::map<FileId, AbsentNames> remembered;
    const std::scoped_lock lock(mutex);
    auto& names = remembered[source];
    if (names.files.empty() || names.hash != hashOf(names.files)) {
        Diagnostics toldWhenCompiled;
        auto options = options_;
        options.prelude.insert(options.prelude.begin(), FileId(":/c/include/diorama_builtins.h"));
        const Asked asked(*this);
        const auto stream = c::preprocess(source, asked, options, toldWhenCompiled);
        const std::vector read(asked.all.begin(), asked.all.end());
        names = {read, hashOf(read), findUndefinedNames(stream.tokens, true),
                 findUndeclaredAssets(stream.tokens)};
    }
    std::string text;
    for (const auto& name : names.numbers) {
        const auto known = knownNumbers_.find(name);
        invented_[name] = known == knownNumbers_.end() ? numberFor(name) : known->second;
        text += fmt::format("#define {} {}\n", name, invented_[name]);
    }
    for (const auto& name : names.assets)
        text += fmt::format("#define {} {}\n", name, assetValueFor(name));
    return text;
}

} // namespace diorama::papermario
