// The text files that a game's build would write, for a game that has not been built.
#pragma once

#include "core/base/layered_readers.h"
#include "plugins/opensnes/files/makefile.h"

namespace diorama::opensnes {

/// Adds, where they are absent, the sound bank's header, and the `.inc` and `_data.as` of each picture.
class WithGeneratedFiles : public ForwardingReader {
public:
    WithGeneratedFiles(const FileReader& files, const Makefile& makefile)
        : ForwardingReader(files), makefile_(makefile) {}

    Bytes read(FileId file) const override;

private:
    std::string soundBankHeader() const;

    const Makefile& makefile_;
};

/// The PNG or BMP in `folder` that files with this stem are made from. If there is none, the PNG's name.
FileId pictureNamed(std::string_view folder, std::string_view stem, const FileReader& files);

} // namespace diorama::opensnes
