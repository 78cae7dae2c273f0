add_subdirectory(opensnes)
