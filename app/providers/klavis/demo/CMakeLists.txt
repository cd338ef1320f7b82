sandscope_add_library(klavis_demo
    SOURCES
        mcpservers.cpp mcpservers.h
        payload.cpp payload.h
        vendor.cpp vendor.h
    PUBLIC Sandscope::demo)
