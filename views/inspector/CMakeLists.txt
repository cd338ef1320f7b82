sandscope_add_library(inspectorviews PCH widgets
    SOURCES
        causelist.cpp causelist.h
        causerows.cpp causerows.h
        causespane.cpp causespane.h
        inspectorpane.cpp inspectorpane.h
    PUBLIC Sandscope::changeviews Sandscope::detailviews Sandscope::explainviews
    PRIVATE Sandscope::diagnosis)
