sandscope_add_library(explainviews PCH widgets
    SOURCES
        explainpanel.cpp explainpanel.h
        inertmarkdown.cpp inertmarkdown.h
    PUBLIC Sandscope::commonviews)
