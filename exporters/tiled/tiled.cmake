find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
target_link_libraries(diorama_exporters PRIVATE EXPAT::EXPAT ZLIB::ZLIB ${ZSTD_LIBRARY})
