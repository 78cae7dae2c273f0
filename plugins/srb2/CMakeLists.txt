diorama_layer(diorama_srb2)
target_link_libraries(diorama_srb2 PUBLIC diorama_core diorama_exporters)
# The game's numbers wrap, and add-ons rely on it.
target_compile_options(diorama_srb2 PRIVATE -fwrapv)
