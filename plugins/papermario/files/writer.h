// Changes to initialisers that leave the rest of their text alone.
#pragma once

#include "plugins/papermario/files/parts.h"

namespace diorama::papermario {

/// `value` as C, in the style of the text that it replaces. `names` are those of a choice or of flags.
std::string spellNumber(std::string_view former, std::optional<double> formerValue, double value,
                        const c::Type& type, const FieldSchema& names = {});

/// Collects new values for the members of records, since those that are absent must be written together.
class RecordWriter {
public:
    /// Empty `text` takes the member out. It must not be locked.
    void set(const Part& record, std::string_view path, std::string text);
    Patches patches() const;

private:
    /// The text of a member, or those of its own members.
    struct Pending {
        Part part;
        std::string step;
        std::string text;
        std::vector<Pending> members;
    };

    void write(const Pending& pending, const c::WrittenValue& list, Patches& patches) const;
    static std::string spell(const Pending& pending);
    static void spellDesignated(const Pending& pending, const std::string& lead,
                                std::vector<std::string>& items);

    std::vector<Pending> records_;
};

} // namespace diorama::papermario
