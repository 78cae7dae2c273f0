# What `cmake --install` puts in place. Neither program reads any of it: all that they need is built in.
include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})
set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/diorama)

set(programs diorama-cli)
# Whose code or art is built in, each as Debian and vcpkg name it.
set(built_in libcli11-dev:cli11 libexpected-dev:tl-expected libfmt-dev:fmt libglm-dev:glm
             nlohmann-json3-dev:nlohmann-json libstb-dev:stb)
if(DIORAMA_EDITOR)
    list(APPEND programs diorama)
    list(APPEND built_in libimgui-dev:imgui bootstrap-icons:bootstrap-icons)
endif()

install(TARGETS ${programs})
install(FILES ../README.md ../LICENSE DESTINATION ${documents})
install(DIRECTORY ../docs DESTINATION ${documents})

foreach(names IN LISTS built_in)
    string(REPLACE ":" ";" names ${names})
    list(GET names 0 package)
    list(GET names 1 name)
    find_file(LICENCE_OF_${name} NAMES doc/${package}/copyright ${name}/copyright licenses/${name}/LICENSE
              PATH_SUFFIXES share)
    if(LICENCE_OF_${name})
        file(REAL_PATH ${LICENCE_OF_${name}} licence)
        install(FILES ${licence} DESTINATION ${documents}/licences RENAME ${name}.txt)
    else()
        install(CODE "message(WARNING \"To pass this build on, name a licence with -DLICENCE_OF_${name}=FILE\")")
    endif()
endforeach()

if(WIN32)
    return()
endif()

if(DIORAMA_EDITOR)
    install(FILES linux/diorama.desktop DESTINATION ${share}/applications)
    install(FILES linux/diorama.xml DESTINATION ${share}/mime/packages)
    install(FILES linux/diorama.png DESTINATION ${share}/icons/hicolor/48x48/apps)
    install(FILES diorama.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
endif()

# Man pages and completions are written from the programs' own help, at the moment of installing.
list(TRANSFORM programs REPLACE ".+" "[[$<TARGET_FILE:\\0>]]")
list(JOIN programs " " programs)
string(CONFIGURE [=[
    find_program(python python3 REQUIRED)
    set(written [[@CMAKE_CURRENT_BINARY_DIR@/shell_help]])
    file(REMOVE_RECURSE ${written})
    execute_process(COMMAND ${python} -B [[@CMAKE_CURRENT_SOURCE_DIR@/shell_help/write_shell_help.py]]
                            ${written} @programs@ COMMAND_ERROR_IS_FATAL ANY)
    cmake_path(APPEND CMAKE_INSTALL_PREFIX [[@share@]] OUTPUT_VARIABLE share)
    file(INSTALL ${written}/ DESTINATION ${share} NO_SOURCE_PERMISSIONS)
    file(REMOVE_RECURSE ${written})
]=] write_shell_help @ONLY)
install(CODE "${write_shell_help}")
