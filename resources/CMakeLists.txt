file(GLOB_RECURSE files CONFIGURE_DEPENDS *)
list(FILTER files EXCLUDE REGEX "/(CMakeLists\\.txt|\\.clang-[a-z]+)$")
diorama_embed(${PROJECT_BINARY_DIR}/generated/resources.cpp ${CMAKE_CURRENT_SOURCE_DIR} ${files}
              GETTER commonResources)
