# Writes a source file that holds each of the files, for core/base/resources.h. `GETTER name` names the function
# that gives them, in place of `resources`.
# The assembler reads the files itself, which costs no compile time.
function(diorama_embed output root)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" GETTER "")
    if(NOT arg_GETTER)
        set(arg_GETTER resources)
    endif()
    set(blobs "")
    set(rows "")
    set(index 0)
    foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${root} OUTPUT_VARIABLE name)
        file(SIZE ${file} size)
        file(MD5 ${file} digest)
        # The digest makes a changed file a changed source, for the build tool and for ccache.
        string(APPEND blobs "asm(\"${DIORAMA_ENTER_READ_ONLY_DATA}\\ndiorama_blob${index}: .inc\" \"bin \\\"${file}\\\"\\n"
                            "${DIORAMA_LEAVE_READ_ONLY_DATA} # ${digest}\");\nextern \"C\" const char diorama_blob${index}[];\n")
        string(APPEND rows "    {\"${name}\", {diorama_blob${index}, ${size}}},\n")
        math(EXPR index "${index} + 1")
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "core/base/resources.h"
@blobs@
static const diorama::Resource table[] = {
@rows@};
namespace diorama {
std::span<const Resource> @arg_GETTER@() { return table; }
}
]])
endfunction()
