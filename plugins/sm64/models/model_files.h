// The arrays that models are written in, read from their source as they are asked for.
#pragma once

#include "core/c/checkout/definition_index.h"
#include "core/c/preprocess/preprocessor.h"
#include "plugins/sm64/source/token_lists.h"

namespace diorama::sm64 {

struct ModelArray {
    FileId file;
    Tokens value;
};

class ModelFiles {
public:
    /// `base` is what the paths of textures start from.
    ModelFiles(std::shared_ptr<const c::DefinitionIndex> index, std::string base,
               std::vector<std::string> defines)
        : index_(std::move(index)), base_(std::move(base)), defines_(std::move(defines)) {}

    /// The one nearest to `from`, since static arrays share names. Null if there is none.
    const ModelArray* find(std::string_view name, FileId from);
    /// The picture that the game's build would make the array from. No file if it holds its own bytes.
    FileId pictureOf(const ModelArray& array) const;
    /// The first file that `find` would read.
    FileId nearestHolder(std::string_view name, FileId from) const;
    /// Each file that has been looked at, with its `stampOf` then.
    const std::map<FileId, std::string>& stamps() const { return stamps_; }

private:
    struct File {
        c::TokenStream stream;
        std::map<std::string_view, ModelArray> arrays;
    };

    const File& read(FileId file);
    std::vector<c::DefinitionIndex::Place> nearestFirst(std::string_view name, FileId from) const;
    void note(FileId file) const;

    std::shared_ptr<const c::DefinitionIndex> index_;
    std::string base_;
    std::vector<std::string> defines_;
    std::map<FileId, File> files_;
    mutable std::map<FileId, std::string> stamps_;
};

/// 0 for what is not a number.
std::int64_t numberIn(Tokens tokens);
/// Every value between the commas, through braces and the parentheses of macros that stand for braces.
std::vector<std::int64_t> numbersIn(Tokens list);

} // namespace diorama::sm64
