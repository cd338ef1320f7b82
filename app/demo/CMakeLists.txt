sandscope_add_library(demo
    SOURCES
        demoserver.cpp demoserver.h
        httpserver.cpp httpserver.h
        invented.cpp invented.h
    PUBLIC Sandscope::connections Qt6::Network)
