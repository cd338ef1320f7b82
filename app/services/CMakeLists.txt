add_subdirectory(workspace)
