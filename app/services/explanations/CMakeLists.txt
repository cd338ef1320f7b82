sandscope_add_library(explanations
    SOURCES explanations.cpp explanations.h
    PUBLIC Sandscope::workspace)
