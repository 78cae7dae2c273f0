#include "editor/script/language.h"

#include "core/base/text.h"

namespace diorama::editor {

Language languageOf(FileId file) {
    const auto member = toLower(file.memberName());
    if (file.extension() == ".lua" || member.starts_with("lua_") || member.starts_with("lua/"))
        return Language::Lua;
    // C++'s own headers have no extension either.
    const bool isBare = file.extension().empty() && !file.isBuiltIn();
    return file.archive() || file.extension() == ".soc" || isBare ? Language::Blocks : Language::C;
}

std::string_view keywordsOf(Language language) {
    switch (language) {
    case Language::C:
        return "auto break case class const continue default delete do else enum explicit extern false for "
               "goto if inline namespace new nullptr operator override private protected public register "
               "restrict return sizeof static static_cast struct switch template this true typedef typename "
               "union using virtual volatile while";
    case Language::Lua:
        return "and break continue do else elseif end false for function if in local nil not or repeat "
               "return then true until while";
    case Language::Blocks: break;
    }
    return "";
}

} // namespace diorama::editor
