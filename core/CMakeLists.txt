find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(tinyxml2 REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)

diorama_layer(diorama_core)
target_sources(diorama_core PRIVATE ${PROJECT_BINARY_DIR}/generated/resources.cpp)
target_link_libraries(diorama_core PUBLIC fmt::fmt glm::glm tl::expected Threads::Threads
                                   PRIVATE tinyxml2::tinyxml2)
# The interpreter's tests for the next op must stay tests.
set_source_files_properties(c/vm/interpreter.cpp PROPERTIES COMPILE_OPTIONS -fno-jump-tables)
