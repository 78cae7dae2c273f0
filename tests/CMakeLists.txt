find_package(Qt6 REQUIRED COMPONENTS Test)

# With the compiler's macros, the moc of Qt 6.4 enters <concepts> and cannot parse it.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)

add_library(diorama_testing STATIC support/testing.cpp support/toy_engine.cpp support/toy_runtime.cpp)
target_include_directories(diorama_testing PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(diorama_testing PUBLIC diorama_core Qt6::Test)

# None of our own headers, so that it is built once. A program that it does not fit only builds more slowly.
set(precompiled <QTest> <QProcess> <QTemporaryDir> <any> <filesystem> <sstream> <stop_token>
                <fmt/core.h> <glm/vec2.hpp> <glm/vec3.hpp>)
target_precompile_headers(diorama_testing PRIVATE ${precompiled})
target_compile_options(diorama_testing PUBLIC -Wno-error=invalid-pch)

# What the tests index stays out of the cache of whoever runs them.
set(cache ${CMAKE_CURRENT_BINARY_DIR}/cache)

# Each `*_test.cpp` below the folders is a Qt Test program, named for its path: core/c/x_test.cpp is core_c_x.
function(diorama_tests)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "LIBRARIES;LAUNCHER")
    list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND /*_test.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
    # <QTest> is another header once Qt Widgets is linked, so programs with windows share one of their own.
    set(precompiler diorama_testing)
    if(arg_LAUNCHER)
        set(precompiler "")
    endif()
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "_test\\.cpp$" "" name ${source})
        string(REPLACE "/" "_" name ${name})
        add_executable(test_${name} ${source})
        set_target_properties(test_${name} PROPERTIES AUTOMOC ON
                              RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(test_${name} PRIVATE diorama_testing ${arg_LIBRARIES})
        if(precompiler)
            target_precompile_headers(test_${name} REUSE_FROM ${precompiler})
        else()
            target_precompile_headers(test_${name} PRIVATE ${precompiled})
            set(precompiler test_${name})
        endif()
        add_test(NAME ${name} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:test_${name}>
                 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        # Those with windows take longest, so they start first.
        list(LENGTH arg_LAUNCHER cost)
        # Qt Test would end any function that takes five minutes, as some do under the sanitizers.
        set(environment QTEST_FUNCTION_TIMEOUT=3000000 DIORAMA_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} XDG_CACHE_HOME=${cache}
                        UBSAN_OPTIONS=print_stacktrace=1)
        # LeakSanitizer finds leaks in the system's libraries in any program that uses OpenGL.
        if(arg_LAUNCHER)
            list(APPEND environment ASAN_OPTIONS=detect_leaks=0)
        endif()
        set_tests_properties(${name} PROPERTIES TIMEOUT 3000 COST ${cost} ENVIRONMENT "${environment}")
    endforeach()
endfunction()

diorama_tests(core LIBRARIES diorama_core)
diorama_tests(app LIBRARIES diorama_commands diorama_engines)
target_link_libraries(test_app_excerpt PRIVATE diorama_exporters)
diorama_tests(exporters LIBRARIES diorama_exporters)
foreach(plugin IN LISTS DIORAMA_PLUGINS)
    diorama_tests(plugins/${plugin} LIBRARIES diorama_${plugin})
endforeach()
diorama_tests(examples LIBRARIES diorama_commands diorama_orchard)
diorama_tests(conformance)
add_subdirectory(system)
if(NOT DIORAMA_SANITIZE)
    add_subdirectory(bench)
endif()
add_subdirectory(fuzz)
diorama_tests(fuzz LIBRARIES ${fuzz_libraries})
add_dependencies(test_conformance_conformance diorama-cli)
add_dependencies(test_plugins_opensnes_starter diorama-cli)
add_dependencies(test_app_your_build diorama-cli)
if(DIORAMA_EDITOR)
    diorama_tests(editor gui LIBRARIES diorama_editor diorama_engines diorama_exporters
                  LAUNCHER xvfb-run -a -s "-screen 0 1920x1080x24 -noreset")
    target_link_libraries(test_gui_example_engine PRIVATE diorama_orchard)
    add_dependencies(test_gui_program diorama)
    # These look at no picture of a 3D view. They show that the editor works without OpenGL.
    set_property(TEST gui_add_on_story gui_behaviour_tests gui_checkout gui_crash gui_debugging gui_editing gui_large_level
                      gui_safety gui_scripts gui_shell
                 APPEND PROPERTY ENVIRONMENT QT_XCB_GL_INTEGRATION=none)
    set_tests_properties(gui_placing PROPERTIES COST 100)
    add_subdirectory(install)
endif()
