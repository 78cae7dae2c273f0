# One test serves both halves of core/base/system. `./dev windows` builds this folder alone, with MinGW.
cmake_minimum_required(VERSION 3.25)
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    add_executable(test_system system_test.cpp)
    set_target_properties(test_system PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(test_system PRIVATE diorama_core)
    add_test(NAME system COMMAND test_system)
    set_tests_properties(system PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${cache})
    return()
endif()

project(DioramaSystem LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(DIORAMA_WARNINGS_AS_ERRORS ON)
include(${root}/cmake/settings.cmake)
include(${root}/cmake/system.cmake)
include(${root}/cmake/embed.cmake)

# Debian has no MinGW builds of these, but they work as headers alone. The rest of /usr/include stays out.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(library fmt tl)
    file(CREATE_LINK /usr/include/${library} ${PROJECT_BINARY_DIR}/include/${library} SYMBOLIC)
endforeach()

diorama_embed(${PROJECT_BINARY_DIR}/resources.cpp ${root}/resources ${root}/resources/shaders/mesh.vert)
file(GLOB sources CONFIGURE_DEPENDS ${root}/core/base/system/windows/*.cpp)
foreach(name archive diagnostics folders letter_case places readers shift_jis span text text_file utf16 write_files
             write_record)
    list(APPEND sources ${root}/core/base/${name}.cpp)
endforeach()
add_executable(test_system system_test.cpp ${sources} ${root}/core/play/arena.cpp
                           ${PROJECT_BINARY_DIR}/resources.cpp)
diorama_program(test_system)
target_compile_definitions(test_system PRIVATE FMT_HEADER_ONLY)
target_include_directories(test_system PRIVATE ${root})
target_include_directories(test_system SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_options(test_system PRIVATE -static)
