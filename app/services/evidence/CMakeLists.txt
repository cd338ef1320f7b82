sandscope_add_library(evidence
    SOURCES
        devboxdirectory.cpp devboxdirectory.h
        logfollower.cpp logfollower.h
    PUBLIC Sandscope::workspace)
