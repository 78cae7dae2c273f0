#include "plugins/papermario/files/scan.h"

#include "core/base/layered_readers.h"
#include "core/base/text_file.h"
#include "plugins/papermario/checkout/folders.h"
#include "plugins/papermario/files/slips.h"
#include "plugins/papermario/runtime/constants.h"
#include "plugins/papermario/source/compile.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

/// Remembers the user's files that the preprocessor asks for, and hands out the same bytes each time.
class ScanningReader : public ForwardingReader {
public:
    /// The preprocessor gets `mended` in the place of those files.
    ScanningReader(const FileReader& files, ScannedFile& scanned, const std::map<FileId, Bytes>& mended)
        : ForwardingReader(files), scanned_(scanned), mended_(mended) {}

    Bytes read(FileId file) const override {
        auto bytes = record(file);
        return mended_.contains(file) ? mended_.at(file) : bytes;
    }

private:
    Bytes record(FileId file) const {
        if (const auto known = scanned_.texts.find(file); known != scanned_.texts.end())
            return known->second;
        auto bytes = below().read(file);
        if (!file.isBuiltIn() && bytes)
            scanned_.texts[file] = bytes;
        else if (!file.isBuiltIn() && file.folder() == scanned_.file.folder())
            scanned_.missing.push_back(file);
        return bytes;
    }

    ScannedFile& scanned_;
    const std::map<FileId, Bytes>& mended_;
};

Script decode(const ScannedFile& file, const c::WrittenVariable& variable) {
    Script script{file.partOf(variable), {}, variable.strays.empty() && !variable.diagnostics.hasErrors()};
    const std::span words(variable.value.items);
    for (std::size_t at = 0; at < words.size();) {
        const auto& head = words[at];
        if (!head.isKnown || head.target || at + 1 == words.size() || !words[at + 1].isKnown ||
            words[at + 1].bits > words.size() - at - 2) {
            script.isUnderstood = script.isUnderstood && !head.undeclared;
            script.brokenAt = &head;
            break;
        }
        const auto count = static_cast<std::size_t>(words[at + 1].bits);
        script.instructions.push_back({static_cast<std::int64_t>(head.bits), &head,
                                       words.subspan(at + 2, count), file.token(head.first).site});
        at += 2 + count;
    }
    return script;
}

std::string prefixOf(const ScannedFile& file) {
    for (const auto& variable : file.written->variables) {
        const auto text = file.textOf(variable.span.file);
        if (!file.texts.contains(variable.span.file) || text.at(variable.span) != "N")
            continue;
        const auto call = text.at(text.withArguments(variable.span));
        if (const auto own = call.size() > 3 ? call.substr(2, call.size() - 3) : "";
            variable.name.ends_with(own))
            return std::string(variable.name.substr(0, variable.name.size() - own.size()));
    }
    return {};
}

std::shared_ptr<ScannedFile> scanFile(FileId source, const c::PreprocessOptions& options,
                                      const FileReader& files, const std::map<FileId, Bytes>& mended = {}) {
    const auto file = std::make_shared<ScannedFile>(ScannedFile{source});
    file->written = c::readVariables(source, ScanningReader(files, *file, mended), options);
    for (const auto& variable : file->written->variables)
        if (variable.typeName == "EvtScript" && variable.isWhole && variable.type->is(c::TypeKind::Array) &&
            variable.type->base->isInteger())
            file->scripts.push_back(decode(*file, variable));
    file->namePrefix = prefixOf(*file);
    return file;
}

/// A declaration or a line with a slip is passed over, if that lets more variables be read.
std::shared_ptr<ScannedFile> scanPastSlips(FileId source, const c::PreprocessOptions& options,
                                           const FileReader& files) {
    constexpr int mostSlips = 8;
    const auto countRead = [](const auto& file) {
        return std::ranges::count(file->written->variables, true, &c::WrittenVariable::isWhole);
    };
    auto best = scanFile(source, options, files);
    auto latest = best;
    std::map<FileId, Bytes> mended;
    Diagnostics passed;
    for (int count = 0; count < mostSlips && firstSlip(*latest); ++count) {
        const auto former = latest;
        const auto& slip = *firstSlip(*former);
        const auto file = passed.add(slip).span.file;
        const auto text = mended.contains(file) ? mended.at(file) : former->texts.at(file);
        for (auto& candidate : textsWithout(slip, *former, *text)) {
            auto tried = mended;
            tried[file] = std::make_shared<const std::string>(std::move(candidate));
            if (auto next = scanFile(source, options, files, tried);
                latest == former || countRead(next) > countRead(latest)) {
                latest = std::move(next);
                mended = std::move(tried);
            }
        }
        if (latest == former)
            break;
        latest->passedOver = passed;
        if (countRead(latest) > countRead(best))
            best = latest;
    }
    return best;
}

bool isUnchanged(const ScannedFile& file, const FileReader& files) {
    return !file.texts.empty() &&
           std::ranges::none_of(file.missing, [&](FileId header) { return files.read(header) != nullptr; }) &&
           std::ranges::all_of(file.texts, [&](const auto& entry) {
               const auto now = files.read(entry.first);
               return now == entry.second || (now && *now == *entry.second);
           });
}

} // namespace

bool Instruction::is(Op op) const {
    return opcode == static_cast<std::int64_t>(op);
}

int Instruction::nesting() const {
    const bool isIf = opcode >= static_cast<int>(Op::IfEq) && opcode <= static_cast<int>(Op::IfNotFlag);
    if (isIf || is(Op::Loop) || is(Op::Switch) || is(Op::SwitchConst) || is(Op::Thread) ||
        is(Op::ChildThread))
        return 1;
    return is(Op::EndIf) || is(Op::EndLoop) || is(Op::EndSwitch) || is(Op::EndThread) ||
                   is(Op::EndChildThread)
               ? -1
               : 0;
}

std::string_view Instruction::target(std::size_t argument) const {
    if (argument >= arguments.size())
        return {};
    const auto& word = arguments[argument];
    return word.target ? word.target->name : word.undeclared ? word.undeclared->text : std::string_view();
}

std::string_view Instruction::callee() const {
    return is(Op::Call) ? target(0) : std::string_view();
}

SourceText ScannedFile::textOf(FileId included) const {
    const auto found = texts.find(included);
    return {included, found == texts.end() ? std::string_view() : std::string_view(*found->second)};
}

std::string ScannedFile::spell(std::string_view symbol) const {
    return !namePrefix.empty() && symbol.starts_with(namePrefix)
               ? fmt::format("N({})", symbol.substr(namePrefix.size()))
               : std::string(symbol);
}

std::optional<Part> Sources::find(std::string_view name, const ScannedFile* from) const {
    std::optional<Part> found;
    for (const auto& file : files)
        for (const auto& variable : file->written->variables)
            if (variable.name == name && variable.isWhole && (!found || file.get() == from))
                found = file->partOf(variable);
    return found;
}

const Script* Sources::findScript(std::string_view name, const ScannedFile* from) const {
    if (const auto part = find(name, from))
        for (const auto& script : part->file->scripts)
            if (script.whole.variable == part->variable)
                return &script;
    return nullptr;
}

std::vector<Part> Sources::allOf(std::string_view typeName) const {
    std::vector<Part> parts;
    for (const auto& file : files)
        for (const auto& variable : file->written->variables)
            if (variable.typeName == typeName && variable.isWhole)
                parts.push_back(file->partOf(variable));
    return parts;
}

Sources scanSources(const Project& project, const FileReader& files, const Sources* previous) {
    auto [options, reader] = accessSources(project, files);
    options.requireHeaders = false;
    const bool isInCheckout = isCheckout(project.root, files);
    Sources all;
    for (const auto source : project.files) {
        if (source.extension() != ".c")
            continue;
        std::shared_ptr<const ScannedFile> kept;
        for (const auto& old :
             previous ? previous->scanned : std::vector<std::shared_ptr<const ScannedFile>>())
            if (old->file == source && isUnchanged(*old, *reader))
                kept = old;
        const bool isPasted = std::ranges::any_of(
            all.scanned, [&](const auto& earlier) { return earlier->texts.contains(source); });
        if (!isPasted)
            all.scanned.push_back(kept           ? kept
                                  : isInCheckout ? scanPastSlips(source, options, *reader)
                                                 : scanFile(source, options, *reader));
    }
    for (const auto& file : all.scanned)
        if (std::ranges::none_of(all.scanned, [&](const auto& other) {
                return other != file && other->texts.contains(file->file);
            }))
            all.files.push_back(file);
    return all;
}

} // namespace diorama::papermario
