sandscope_add_library(gui PCH widgets
    SOURCES
        backend.cpp backend.h
        clipboard.cpp clipboard.h
        connectionscontroller.cpp connectionscontroller.h
        copiedtext.cpp copiedtext.h
        desktop.cpp desktop.h
        evidencecontroller.cpp evidencecontroller.h
        explaincontroller.cpp explaincontroller.h
        filescontroller.cpp filescontroller.h
        handoffcontroller.cpp handoffcontroller.h
        launch.cpp launch.h
        watchcontroller.cpp watchcontroller.h
        windowcontroller.cpp windowcontroller.h
    PUBLIC Sandscope::demos Sandscope::views Sandscope::services)

if(UNIX AND NOT APPLE)
    find_package(Qt6 REQUIRED COMPONENTS DBus)
    target_link_libraries(sandscope_gui PRIVATE Qt6::DBus)
endif()
