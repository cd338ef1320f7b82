sandscope_add_library(workspace
    SOURCES
        feed.cpp feed.h
        heap.cpp heap.h
        prober.cpp prober.h
        snapshotbuilder.cpp snapshotbuilder.h
        workspace.cpp workspace.h
    PUBLIC Sandscope::connections Sandscope::files Sandscope::registry
    PRIVATE Sandscope::mcp)
