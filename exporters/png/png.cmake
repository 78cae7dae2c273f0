find_package(PNG REQUIRED)
target_link_libraries(diorama_exporters PRIVATE PNG::PNG)
