find_package(Qt6 REQUIRED COMPONENTS Widgets OpenGL Svg GLOBAL)
find_package(PkgConfig REQUIRED)
# Debian describes Dear ImGui to pkg-config, and vcpkg to CMake.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
    add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()
pkg_check_modules(sdl2 REQUIRED sdl2)
find_path(BOOTSTRAP_ICONS play-fill.svg PATH_SUFFIXES share/bootstrap-icons/svg REQUIRED)

diorama_layer(diorama_editor)
set_target_properties(diorama_editor PROPERTIES AUTOMOC ON AUTOMOC_COMPILER_PREDEFINES OFF)
target_link_libraries(diorama_editor PUBLIC diorama_core Qt6::Widgets Qt6::OpenGL
                      PRIVATE Qt6::Svg imgui::imgui)
target_link_libraries(diorama_editor PUBLIC ${sdl2_LINK_LIBRARIES})
target_precompile_headers(diorama_editor PRIVATE <QApplication> <QBoxLayout> <QLabel> <QLineEdit> <QMouseEvent>
                          <QPainter> <QToolButton> <QTreeView> <any> <condition_variable> <deque> <thread>
                          <fmt/core.h> <glm/vec2.hpp> <glm/vec3.hpp>)

set(icons
    arrow-90deg-left arrow-90deg-right arrow-counterclockwise arrow-repeat arrows-angle-expand
    arrows-move aspect-ratio bounding-box
    box-arrow-up bricks check-circle code-slash cursor exclamation-triangle eye eye-slash folder2-open
    grid-3x3 lightbulb lock magnet map pause pause-circle play plus-lg save search skip-end skip-start square stop trash
    unlock x-lg x-octagon
    type input-cursor-text chevron-up circle-fill diamond-fill skip-forward arrow-clockwise box-arrow-in-down arrow-bar-up
    terminal brush paint-bucket square-half eraser symmetry-vertical symmetry-horizontal layers collection chevron-down
    chevron-right sort-alpha-down link-45deg hand-index record-circle check-lg circle
    dot three-dots bezier2 grid-3x3-gap)
list(APPEND icons arrow-left arrow-right clock-history controller film play-circle speedometer2 zoom-in zoom-out)
list(TRANSFORM icons REPLACE "(.+)" "${BOOTSTRAP_ICONS}/\\1.svg")
qt_add_resources(diorama_editor icons PREFIX /icons BASE ${BOOTSTRAP_ICONS} FILES ${icons})
qt_add_resources(diorama_editor logo PREFIX /logo BASE ${PROJECT_SOURCE_DIR}/packaging
                 FILES ${PROJECT_SOURCE_DIR}/packaging/diorama.svg)

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(diorama_editor manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
                 FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE ${manual})
