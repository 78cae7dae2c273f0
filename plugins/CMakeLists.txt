add_subdirectory(opensnes)
add_subdirectory(sm64)
