add_subdirectory(core)
add_subdirectory(domain)
add_subdirectory(report)
add_subdirectory(items)
