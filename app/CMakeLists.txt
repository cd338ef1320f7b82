add_subdirectory(net)
add_subdirectory(json)
add_subdirectory(providers)
add_subdirectory(mcp)
