// A fuzz target gives any bytes to one parser. It passes if nothing crashes, hangs or breaks a promise.
#pragma once

#include "core/base/diagnostics.h"

#include <functional>
#include <map>

namespace diorama::fuzz {

struct Target {
    /// Its findings are kept in tests/fuzz/findings/NAME.
    std::string name;
    /// Whether the input was accepted.
    std::function<bool(std::string_view input)> run;
    /// Good inputs to start from: each must be accepted.
    std::function<std::vector<std::string>()> seeds;
    /// Words of the format that the seeds lack.
    std::vector<std::string> words;
};

/// A constant of this type at file scope lists a target.
struct Listed {
    explicit Listed(Target target);
};

const std::vector<Target>& targets();

/// Aborts, which is how the fuzzer learns of a broken promise.
void require(bool holds, std::string_view promise);
/// A refusal has an error, and every message can be printed. Gives `accepted` back.
bool explained(bool accepted, const Diagnostics& diagnostics, const FileReader& files);

/// The bytes of a file of `resources/`, such as "sm64/starter/script.c".
std::string resource(std::string_view name);

/// Only the files that were put, those below `folder` on the disk and the built-in ones, so that no input
/// reaches the rest of the machine.
class Files : public FileReader {
public:
    explicit Files(std::string folder = {}) : folder_(std::move(folder)) {}

    /// `name` is relative to the folder.
    FileId put(std::string_view name, std::string_view bytes);
    void put(FileId file, std::string bytes);
    Bytes read(FileId file) const override;

private:
    std::string folder_;
    std::map<FileId, Bytes> put_;
};

} // namespace diorama::fuzz
