sandscope_add_library(detailviews PCH widgets
    SOURCES
        detailsheader.cpp detailsheader.h
        detailspane.cpp detailspane.h
        executionpage.cpp executionpage.h
        jobspage.cpp jobspage.h
        logspage.cpp logspage.h
        logview.cpp logview.h
        sheetpage.cpp sheetpage.h
        toolspage.cpp toolspage.h
    PUBLIC Sandscope::commonviews
    PRIVATE Sandscope::changeviews)
