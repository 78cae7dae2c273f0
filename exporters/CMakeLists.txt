diorama_layer(diorama_exporters)
target_link_libraries(diorama_exporters PUBLIC diorama_core)
include(png/png.cmake)
include(tiled/tiled.cmake)
