#pragma once

#include "core/base/readers.h"
#include "core/c/preprocess/preprocessor.h"

#include <QByteArrayList>

namespace diorama::test {

/// Preprocesses `/game/main.c` among files held in memory, and shows the result as text.
struct Preprocessed {
    MemoryReader files;
    c::PreprocessOptions options;
    Diagnostics diagnostics;
    c::TokenStream stream;

    /// The tokens, with a space between each two.
    QByteArray run(const QByteArray& source) {
        diagnostics = {};
        stream = c::preprocess(files.put("/game/main.c", source.toStdString()), files, options, diagnostics);
        QByteArrayList words;
        for (const auto& token : stream.tokens) {
            if (token.kind == c::Tok::PragmaPack)
                words += "pack" + QByteArray::number(token.name);
            else if (token.kind != c::Tok::End)
                words += QByteArray::fromStdString(std::string(token.text));
        }
        return words.join(' ');
    }

    QByteArray messages() const {
        return QByteArray::fromStdString(describe(diagnostics, files)).replace("/game/", "").trimmed();
    }

    /// "file:line:column bytes", or "nowhere".
    QByteArray show(Span span) const {
        if (!span.file)
            return "nowhere";
        const auto text =
            describe(span, files) + ' ' + files.read(span.file)->substr(span.offset, span.length);
        return QByteArray::fromStdString(text).replace("/game/", "");
    }
};

} // namespace diorama::test
