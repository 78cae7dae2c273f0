# Writes a source file that holds each of the files, as the `Resource`s that `diorama::GETTER()` gives.
# The assembler reads the files itself, which costs no compile time.
function(diorama_embed getter output root)
    set(blobs "")
    set(rows "")
    set(index 0)
    foreach(file IN LISTS ARGN)
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${root} OUTPUT_VARIABLE name)
        file(SIZE ${file} size)
        file(MD5 ${file} digest)
        # The digest makes a changed file a changed source, for the build tool and for ccache.
        string(APPEND blobs "asm(\"${DIORAMA_ENTER_READ_ONLY_DATA}\\ndiorama_blob${index}: .inc\" \"bin \\\"${file}\\\"\\n"
                            "${DIORAMA_LEAVE_READ_ONLY_DATA} # ${digest}\");\nextern \"C\" const char diorama_blob${index}[];\n")
        string(APPEND rows "    {\"${name}\", {diorama_blob${index}, ${size}}},\n")
        math(EXPR index "${index} + 1")
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "core/base/resources.h"
@blobs@
static const diorama::Resource table[] = {
@rows@};
namespace diorama {
std::span<const Resource> @getter@() { return table; }
}
]])
endfunction()
