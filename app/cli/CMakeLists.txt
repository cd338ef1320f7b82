sandscope_add_library(cli
    SOURCES
        commands.cpp commands.h
        console.cpp console.h
        invocation.cpp invocation.h
        loader.cpp loader.h
        probecommand.cpp probecommand.h
    PUBLIC Sandscope::workspace
    PRIVATE Sandscope::demos Sandscope::mcp Sandscope::report)
