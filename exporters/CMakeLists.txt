diorama_layer(diorama_exporters)
target_link_libraries(diorama_exporters PUBLIC diorama_core)
# A format names the libraries that it needs in a .cmake file of its own.
file(GLOB formats CONFIGURE_DEPENDS */*.cmake)
foreach(format IN LISTS formats)
    include(${format})
endforeach()
