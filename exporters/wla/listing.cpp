#include "exporters/wla/listing.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "exporters/wla/lines.h"

#include <algorithm>
#include <array>

namespace diorama::wla {
namespace {

/// These end a macro that uses itself.
constexpr int deepestMacro = 16;
constexpr std::size_t mostLines = 200'000;
constexpr std::size_t longestLine = 4096;

constexpr std::array<std::string_view, 7> layoutDirectives{".section", ".ends", ".accu", ".index",
                                                           ".16bit",   ".8bit", ".base"};

/// The first word, and the rest.
std::pair<std::string_view, std::string_view> splitWord(std::string_view text) {
    const auto end = std::min(text.find_first_of(" \t"), text.size());
    return {text.substr(0, end), trim(text.substr(end))};
}

/// Of the label that the text starts with, colon included. A local one may leave the colon out.
std::size_t labelLength(std::string_view text) {
    const bool isUnnamed = text.starts_with('+') || text.starts_with('-');
    const auto length = isUnnamed ? std::min(text.find_first_not_of(text[0]), text.size()) : nameLength(text);
    if (length != 0 && text.substr(length).starts_with(':'))
        return length + 1;
    return isUnnamed || text.starts_with('_') ? length : 0;
}

class ListingReader {
public:
    Listing take() { return std::move(listing_); }

    void read(std::string_view text, Span span, int depth = 0) {
        ++lineCount_;
        if (macro_) {
            if (argumentOf(".endm", text))
                macro_ = nullptr;
            else
                macro_->emplace_back(text);
        } else if (inRam_ && argumentOf(".ends", text)) {
            inRam_ = false;
        } else if (inRam_) {
            addVariable(text);
        } else if (const auto rest = takeLabels(text); !rest.empty() && !readDirective(rest)) {
            addStatement(rest, span, depth);
        }
    }

private:
    std::optional<std::uint32_t> valueOf(std::string_view text) const {
        const auto constant = [&](std::string_view name) -> std::optional<Number> {
            const auto found = listing_.constants.find(name);
            return found == listing_.constants.end() ? std::nullopt : std::optional(Number{found->second});
        };
        std::string ignored;
        const auto number = evaluate(text, constant, ignored);
        return number ? std::optional(number->value) : std::nullopt;
    }

    std::string_view takeLabels(std::string_view text) {
        for (auto length = labelLength(text); length != 0; length = labelLength(text)) {
            const auto name = text.substr(0, text[length - 1] == ':' ? length - 1 : length);
            listing_.labels.emplace(name, listing_.statements.size());
            newLabels_.emplace_back(name);
            text = trim(text.substr(length));
        }
        return text;
    }

    bool readDirective(std::string_view text) {
        const auto [word, rest] = splitWord(text);
        const auto directive = toLower(word);
        const auto [name, value] = splitWord(rest);
        if (directive == ".macro") {
            macro_ = &(macros_[std::string(name)] = {});
        } else if (directive == ".ramsection") {
            inRam_ = true;
        } else if (directive == ".define" || directive == ".def" || directive == ".equ") {
            if (const auto number = valueOf(value.substr(value.starts_with('=') ? 1 : 0)))
                listing_.constants.emplace(name, *number);
        } else {
            return std::ranges::count(layoutDirectives, directive) != 0;
        }
        return true;
    }

    /// One whose size cannot be worked out stays undefined.
    void addVariable(std::string_view text) {
        const auto [name, rest] = splitWord(text);
        const auto [word, count] = splitWord(rest);
        const auto kind = toLower(word);
        const std::uint64_t unit = kind == "db" || kind == "dsb" || kind == "ds" ? 1
                                   : kind == "dw" || kind == "dsw"               ? 2
                                   : kind == "dl" || kind == "dsl"               ? 3
                                                                                 : 0;
        const auto length = kind.starts_with("ds") ? valueOf(count) : std::optional(1U);
        if (unit == 0 || !length)
            return;
        listing_.variables.emplace(name.substr(0, nameLength(name)), listing_.variableBytes);
        listing_.variableBytes += unit * *length;
    }

    void addTableItems(std::string_view list, int itemBytes) {
        std::string bytes;
        for (const auto& item : splitList(list, ',')) {
            const auto value = valueOf(item);
            if (!value)
                return;
            for (int byte = 0; byte < itemBytes; ++byte)
                bytes += static_cast<char>(*value >> 8 * byte);
        }
        for (const auto& label : newLabels_)
            listing_.tables.emplace(label, listing_.tableBytes.size());
        listing_.tableBytes += bytes;
    }

    void expand(const std::vector<std::string>& body, std::string_view operand, Span span, int depth) {
        const auto arguments = splitList(operand, ',');
        for (auto line : std::vector(body)) {
            for (std::size_t index = 0; index < std::min<std::size_t>(arguments.size(), 9); ++index) {
                const auto mark = fmt::format("\\{}", index + 1);
                for (auto at = line.find(mark); at != std::string::npos && line.size() < longestLine;
                     at = line.find(mark, at + arguments[index].size()))
                    line.replace(at, mark.size(), arguments[index]);
            }
            read(line, span, depth + 1);
        }
    }

    void addStatement(std::string_view text, Span span, int depth) {
        const auto [word, operand] = splitWord(text);
        if (const auto macro = macros_.find(word);
            macro != macros_.end() && depth < deepestMacro && lineCount_ < mostLines)
            return expand(macro->second, operand, span, depth);
        Statement statement{.operation = toLower(word), .operand = std::string(operand), .span = span};
        auto& operation = statement.operation;
        if (operation == ".db" || operation == ".byte" || operation == ".dw" || operation == ".word")
            addTableItems(operand, operation == ".db" || operation == ".byte" ? 1 : 2);
        if (operation.size() == 5 && operation[3] == '.') {
            statement.size = operation[4];
            operation.resize(3);
        }
        newLabels_.clear();
        listing_.statements.push_back(std::move(statement));
    }

    Listing listing_;
    std::map<std::string, std::vector<std::string>, std::less<>> macros_;
    /// The one being defined.
    std::vector<std::string>* macro_ = nullptr;
    bool inRam_ = false;
    /// Those since the last statement.
    std::vector<std::string> newLabels_;
    std::size_t lineCount_ = 0;
};

} // namespace

std::optional<std::size_t> Listing::target(std::string_view label, std::size_t from) const {
    const auto distance = [&](std::size_t to) { return to > from ? to - from : from - to; };
    std::optional<std::size_t> nearest;
    for (auto [entry, end] = labels.equal_range(label); entry != end; ++entry) {
        const auto to = entry->second;
        const bool isWrongWay = label.starts_with('+') ? to <= from : label.starts_with('-') && to > from;
        if (!isWrongWay && (!nearest || distance(to) < distance(*nearest)))
            nearest = to;
    }
    return nearest;
}

Listing readListing(std::span<const FileId> sources, const FileReader& files) {
    ListingReader reader;
    Diagnostics ignored;
    for (const auto source : sources)
        for (const auto& line : readLines(source, files, ignored))
            reader.read(line.text, line.span);
    return reader.take();
}

} // namespace diorama::wla
