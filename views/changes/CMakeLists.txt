sandscope_add_library(changeviews PCH widgets
    SOURCES
        changeviews.cpp changeviews.h
    PUBLIC Sandscope::commonviews)
