# All that the build does differently for each operating system.
if(MSVC)
    message(FATAL_ERROR "Diorama needs GCC or Clang. On Windows, use MinGW-w64: see docs/install.md.")
endif()

if(WIN32)
    enable_language(RC)
    set(DIORAMA_OTHER_SYSTEM posix)
    set(DIORAMA_ENTER_READ_ONLY_DATA [[.section .rdata,\"dr\"]])
    set(DIORAMA_LEAVE_READ_ONLY_DATA ".text")
    # An object file has only 32,767 sections otherwise, and each inline function takes some.
    add_compile_options(-Wa,-mbig-obj)
    # The parsers' limits on nesting assume the stack of Linux. This is every thread's.
    add_link_options(-Wl,--stack,8388608)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # See core/base/system/windows/utf8_paths.cpp.
        add_link_options(-Wl,--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
    endif()
else()
    set(DIORAMA_OTHER_SYSTEM windows)
    set(DIORAMA_ENTER_READ_ONLY_DATA ".pushsection .rodata")
    set(DIORAMA_LEAVE_READ_ONLY_DATA ".popsection")
    find_program(MOLD mold)
    if(MOLD)
        add_link_options(-fuse-ld=mold)
    endif()

    # Never built: it tells clang-tidy, and a contributor's editor, how to read the Windows half.
    file(GLOB windows_half CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/../core/base/system/windows/*.cpp)
    add_library(diorama_windows_half OBJECT EXCLUDE_FROM_ALL ${windows_half})
    target_include_directories(diorama_windows_half PRIVATE ${CMAKE_CURRENT_LIST_DIR}/..)
    target_compile_options(diorama_windows_half PRIVATE --target=x86_64-w64-mingw32 -idirafter/usr/include)
endif()

macro(diorama_keep_own_system sources)
    list(FILTER ${sources} EXCLUDE REGEX "/core/base/system/${DIORAMA_OTHER_SYSTEM}/")
endmacro()

function(diorama_program target)
    if(WIN32)
        set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../packaging/windows)
        target_sources(${target} PRIVATE ${folder}/diorama.rc)
        set_source_files_properties(${folder}/diorama.rc PROPERTIES
                                    OBJECT_DEPENDS "${folder}/diorama.manifest;${folder}/diorama.ico")
    else()
        # The archive keeps libraries there. Only the older kind of path also serves those that they load.
        set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/../lib/diorama)
        target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
    endif()
endfunction()
