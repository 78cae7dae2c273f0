cmake_minimum_required(VERSION 3.25)
project(Diorama VERSION 0.1.0 LANGUAGES C CXX)

option(DIORAMA_EDITOR "Build the editor (needs Qt 6)" ON)
option(DIORAMA_TESTS "Build the tests (needs Qt 6)" ON)
option(DIORAMA_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)

include(cmake/settings.cmake)
include(cmake/layers.cmake)
include(cmake/embed.cmake)

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(app)
if(DIORAMA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
