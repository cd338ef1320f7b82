sandscope_add_library(changeviews PCH widgets
    SOURCES
        changesmodel.cpp changesmodel.h
        changespage.cpp changespage.h
        fleetchanges.cpp fleetchanges.h
        timelinebar.cpp timelinebar.h
    PUBLIC Sandscope::commonviews)
