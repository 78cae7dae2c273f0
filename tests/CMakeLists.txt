find_package(Qt6 REQUIRED COMPONENTS Test)

# Each `*_test.cpp` below `folder` is a Qt Test program, named for its path: core/c/x_test.cpp is core_c_x.
function(diorama_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;LAUNCHER")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*_test.cpp)
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "_test\\.cpp$" "" name ${source})
        string(REPLACE "/" "_" name ${name})
        add_executable(test_${name} ${source})
        set_target_properties(test_${name} PROPERTIES AUTOMOC ON
                              RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(test_${name} PRIVATE Qt6::Test ${arg_LIBRARIES})
        target_include_directories(test_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
        add_test(NAME ${name} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:test_${name}>
                 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        set_tests_properties(${name} PROPERTIES TIMEOUT 600
                             ENVIRONMENT "DIORAMA_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    endforeach()
endfunction()

diorama_tests(core LIBRARIES diorama_core)
