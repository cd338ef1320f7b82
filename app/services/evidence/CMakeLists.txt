sandscope_add_library(evidence
    SOURCES
        devboxdirectory.cpp devboxdirectory.h
        executionfollower.cpp executionfollower.h
        logfollower.cpp logfollower.h
    PUBLIC Sandscope::workspace)
