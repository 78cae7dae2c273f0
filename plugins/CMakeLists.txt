# Each folder that has a CMakeLists.txt is a plugin, whose library is diorama_FOLDER.
file(GLOB plugins CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM plugins REPLACE "/.*" "")
foreach(plugin IN LISTS plugins)
    add_subdirectory(${plugin})
endforeach()
set(DIORAMA_PLUGINS ${plugins} PARENT_SCOPE)
