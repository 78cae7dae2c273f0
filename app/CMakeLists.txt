find_package(CLI11 REQUIRED)

add_library(diorama_engines STATIC engines.cpp engines.h)
diorama_expose(diorama_engines app)
list(TRANSFORM DIORAMA_PLUGINS PREPEND diorama_ OUTPUT_VARIABLE plugins)
target_link_libraries(diorama_engines PUBLIC diorama_core PRIVATE ${plugins})

# A library, so that tests can run the commands with engines and streams of their own.
file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
list(FILTER commands EXCLUDE REGEX "/main\\.cpp$")
add_library(diorama_commands STATIC ${commands})
diorama_expose(diorama_commands app/cli)
target_link_libraries(diorama_commands PUBLIC diorama_core PRIVATE CLI11::CLI11)
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")

add_executable(diorama-cli cli/main.cpp)
diorama_program(diorama-cli)
target_link_libraries(diorama-cli PRIVATE diorama_commands diorama_engines)

if(DIORAMA_EDITOR)
    add_executable(diorama WIN32 editor/main.cpp)
    diorama_program(diorama)
    target_compile_definitions(diorama PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")
    target_link_libraries(diorama PRIVATE diorama_editor diorama_engines)
endif()
