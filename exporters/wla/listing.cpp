#include "exporters/wla/listing.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "exporters/wla/lines.h"

#include <algorithm>
#include <array>

namespace diorama::wla {
namespace {

/// With `mostMacroLines`, this ends a macro that doubles its argument.
constexpr std::size_t mostMacroBytes = 16 << 20;
constexpr std::size_t longestArguments = 1 << 16;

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

using Body = std::vector<std::string>;

class ListingReader {
public:
    Listing take() { return std::move(listing_); }

    void read(std::string_view text, Span span, int depth = 0) {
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
            // A jump to one beyond the limit stops the routine.
            if (listing_.labels.size() < mostLabels) {
                listing_.labels.emplace(name, listing_.statements.size());
                newLabels_.emplace_back(name);
            }
            text = trim(text.substr(length));
        }
        return text;
    }

    bool readDirective(std::string_view text) {
        const auto [word, rest] = splitWord(text);
        const auto directive = toLower(word);
        const auto [name, value] = splitWord(rest);
        if (directive == ".macro") {
            macro_ = macros_[std::string(name)] = std::make_shared<Body>();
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
            // The assembler refuses a number that does not fit, so its table stays undefined.
            const auto range = std::uint32_t{1} << 8 * itemBytes;
            if (!value || (*value >= range && *value < 0 - range / 2))
                return;
            for (int byte = 0; byte < itemBytes; ++byte)
                bytes += static_cast<char>(*value >> 8 * byte);
        }
        for (const auto& label : newLabels_)
            listing_.tables.emplace(label, listing_.tableBytes.size());
        listing_.tableBytes += bytes;
    }

    /// Empty once macros have written too much.
    std::optional<std::string> substituted(std::string_view line, std::span<const std::string> arguments) {
        std::string text;
        for (std::size_t at = 0; at < line.size() && macroBytes_ + text.size() <= mostMacroBytes; ++at) {
            const auto index = line[at] == '\\' && at + 1 < line.size() ? line[at + 1] - '1' : -1;
            const bool isArgument = index >= 0 && index < std::min<std::ptrdiff_t>(std::ssize(arguments), 9);
            text += isArgument ? arguments[static_cast<std::size_t>(index)] : line.substr(at, 1);
            at += isArgument ? 1 : 0;
        }
        macroBytes_ += std::max(text.size(), line.size());
        if (macroBytes_ > mostMacroBytes || ++macroLines_ > mostMacroLines)
            return std::nullopt;
        return text;
    }

    /// False if it was cut short. The body is shared, because a macro may define itself anew.
    bool expand(std::shared_ptr<const Body> body, std::string_view operand, Span span, int depth) {
        const auto arguments = splitList(operand, ',');
        for (const auto& written : *body) {
            const auto line = substituted(written, arguments);
            if (!line)
                return false;
            if (!trim(*line).empty())
                read(trim(*line), span, depth + 1);
        }
        return true;
    }

    void addStatement(std::string_view text, Span span, int depth) {
        const auto [word, operand] = splitWord(text);
        if (const auto macro = macros_.find(word); macro != macros_.end()) {
            if (depth == deepestMacro || operand.size() > longestArguments ||
                !expand(macro->second, operand, span, depth))
                listing_.statements.push_back({std::string(runawayMacro), 0, std::string(word), span});
            return;
        }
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
    std::map<std::string, std::shared_ptr<Body>, std::less<>> macros_;
    /// The one being defined.
    std::shared_ptr<Body> macro_;
    bool inRam_ = false;
    /// Those since the last statement.
    std::vector<std::string> newLabels_;
    std::size_t macroLines_ = 0;
    std::size_t macroBytes_ = 0;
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
