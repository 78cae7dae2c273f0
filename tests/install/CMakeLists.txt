# It builds both programs again in a clone, which is quick only where ccache has just seen the same flags.
if(CCACHE AND PROJECT_BINARY_DIR STREQUAL "${PROJECT_SOURCE_DIR}/build")
    add_test(NAME install COMMAND xvfb-run -a -s "-screen 0 1920x1080x24 -noreset"
                                  ${CMAKE_CURRENT_SOURCE_DIR}/install_test ${PROJECT_SOURCE_DIR})
    set_tests_properties(install PROPERTIES TIMEOUT 3000 COST 200 SKIP_RETURN_CODE 77)
endif()
