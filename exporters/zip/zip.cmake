find_library(ZIP_LIBRARY zip REQUIRED)
target_link_libraries(diorama_exporters PRIVATE ${ZIP_LIBRARY})
