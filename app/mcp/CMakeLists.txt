sandscope_add_library(mcp
    SOURCES
        channel.cpp channel.h
        probe.cpp probe.h
        session.cpp session.h
    PUBLIC Sandscope::domain Sandscope::net)
