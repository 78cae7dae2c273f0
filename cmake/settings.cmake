set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A fused multiply-add rounds once where the consoles round twice.
add_compile_options(-ffp-contract=off)
# Designated initialisers leave members to their defaults on purpose.
add_compile_options(-Wall -Wextra -Wshadow=local -Wno-missing-field-initializers)
# Optimising, GCC 12 sees an overlap in ordinary assignments of std::string (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)
    # With a precompiled header, it also sees overruns in making one from a literal.
    if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS AND NOT CMAKE_CXX_FLAGS_RELEASE STREQUAL -O0)
        add_compile_options(-Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
    endif()
endif()
if(DIORAMA_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()
# Otherwise a core header with a member called `slots` or `emit` breaks in the editor.
add_compile_definitions(QT_NO_KEYWORDS)

find_program(CCACHE ccache)
if(CCACHE)
    cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH checkout)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${checkout} CCACHE_SLOPPINESS=pch_defines,time_macros
        ${CCACHE})
endif()
