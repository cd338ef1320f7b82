sandscope_add_library(demo
    SOURCES
        demoevidence.cpp demoevidence.h
        demofleet.cpp demofleet.h
        demomcp.cpp demomcp.h
        demoserver.cpp demoserver.h
        httpserver.cpp httpserver.h
        payloads.cpp payloads.h
    PUBLIC Sandscope::connections Qt6::Network)
