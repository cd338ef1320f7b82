sandscope_add_library(probing
    SOURCES
        checkreport.cpp checkreport.h
        prober.cpp prober.h
        proberun.cpp proberun.h
        toolcensus.cpp toolcensus.h
        toolfile.cpp toolfile.h
        urlfetcher.cpp urlfetcher.h
    PUBLIC Sandscope::mcp Sandscope::workspace
    PRIVATE Sandscope::disk)
