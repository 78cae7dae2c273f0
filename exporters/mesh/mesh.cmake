find_package(assimp REQUIRED)
target_link_libraries(diorama_exporters PRIVATE assimp::assimp)

# Debian compiles stb into a library; vcpkg gives only its headers, in no folder.
find_library(STB stb)
if(STB)
    find_path(STB_INCLUDE stb/stb_image.h REQUIRED)
    target_link_libraries(diorama_exporters PRIVATE ${STB})
else()
    find_file(STB_HEADER stb_image.h PATH_SUFFIXES stb REQUIRED)
    set(STB_INCLUDE ${PROJECT_BINARY_DIR}/generated)
    configure_file(${STB_HEADER} ${STB_INCLUDE}/stb/stb_image.h COPYONLY)
    file(CONFIGURE OUTPUT ${STB_INCLUDE}/stb.cpp
         CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>\n")
    target_sources(diorama_exporters PRIVATE ${STB_INCLUDE}/stb.cpp)
endif()
target_include_directories(diorama_exporters SYSTEM PRIVATE ${STB_INCLUDE})
