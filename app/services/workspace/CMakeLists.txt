sandscope_add_library(workspace
    SOURCES
        feed.cpp feed.h
        heap.cpp heap.h
        opensource.h
        snapshotbuilder.cpp snapshotbuilder.h
        workspace.cpp workspace.h workspace_open.cpp
    PUBLIC Sandscope::connections Sandscope::files Sandscope::registry)
