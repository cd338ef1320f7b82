sandscope_add_library(diagnosis
    SOURCES
        incident.cpp incident.h
    PUBLIC Sandscope::domain)
