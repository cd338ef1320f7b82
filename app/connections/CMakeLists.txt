sandscope_add_library(connections
    SOURCES
        connection.h
        connectionmanager.cpp connectionmanager.h
        connectionstore.cpp connectionstore.h
        discovery.cpp discovery.h
        keychain.cpp keychain.h
        pasted.cpp pasted.h
    PUBLIC Sandscope::registry
    PRIVATE Sandscope::disk)

if(SANDSCOPE_KEYCHAIN)
    if(UNIX AND NOT APPLE)
        # QtKeychain 0.13 links this without finding it.
        find_package(Qt6 REQUIRED COMPONENTS DBus)
    endif()
    find_package(Qt6Keychain REQUIRED)
    target_link_libraries(sandscope_connections PRIVATE Qt6Keychain::Qt6Keychain)
    set_property(SOURCE keychain.cpp PROPERTY COMPILE_DEFINITIONS SANDSCOPE_KEYCHAIN)
endif()
