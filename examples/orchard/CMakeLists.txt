diorama_layer(diorama_orchard)
target_link_libraries(diorama_orchard PUBLIC diorama_core)

file(GLOB_RECURSE files CONFIGURE_DEPENDS resources/*)
diorama_embed(${CMAKE_CURRENT_BINARY_DIR}/resources.cpp ${CMAKE_CURRENT_SOURCE_DIR}/resources ${files}
              GETTER orchardResources)
target_sources(diorama_orchard PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/resources.cpp)
