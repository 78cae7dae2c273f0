# Lets `target` and its users include "<folder>/...", and no other part of the tree.
# The include path holds only a link to that folder, so an include against the layering fails to compile.
function(diorama_expose target folder)
    string(REPLACE "/" "_" name ${folder})
    set(link ${PROJECT_BINARY_DIR}/include/${name}/${folder})
    cmake_path(GET link PARENT_PATH parent)
    file(MAKE_DIRECTORY ${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${link} RESULT failure SYMBOLIC)
    if(failure)
        # Windows lets few users make links. The layering then goes unchecked.
        target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    else()
        target_include_directories(${target} PUBLIC ${PROJECT_BINARY_DIR}/include/${name})
    endif()
endfunction()

# A static library of every source file below the current folder.
function(diorama_layer target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    diorama_keep_own_system(sources)
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR}
               OUTPUT_VARIABLE folder)
    diorama_expose(${target} ${folder})
    # Most of the time that a small file takes goes into these.
    target_precompile_headers(${target} PRIVATE
        <algorithm> <any> <array> <cmath> <functional> <map> <memory> <optional> <set> <span> <stop_token> <string>
        <unordered_map> <variant> <vector> <fmt/core.h> <glm/vec2.hpp> <glm/vec3.hpp> <glm/geometric.hpp>)
endfunction()
