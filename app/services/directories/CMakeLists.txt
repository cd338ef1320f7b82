sandscope_add_library(directories
    SOURCES
        routegroupdirectory.cpp routegroupdirectory.h
        userdirectory.cpp userdirectory.h
    PUBLIC Sandscope::workspace)
