sandscope_add_library(workspace
    SOURCES
        feed.cpp feed.h
        heap.cpp heap.h
        snapshotbuilder.cpp snapshotbuilder.h
        workspace.cpp workspace.h
    PUBLIC Sandscope::connections Sandscope::files Sandscope::registry
    PRIVATE)
