sandscope_add_library(explainviews PCH widgets
    SOURCES
        answerview.cpp answerview.h
        diagnosisview.cpp diagnosisview.h
        explainpanel.cpp explainpanel.h
        hoppixmap.cpp hoppixmap.h
        inertmarkdown.cpp inertmarkdown.h
    PUBLIC Sandscope::commonviews)
