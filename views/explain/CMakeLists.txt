sandscope_add_library(explainviews PCH widgets
    SOURCES
        answerview.cpp answerview.h
        citedtext.cpp citedtext.h
        diagnosisview.cpp diagnosisview.h
        explainpanel.cpp explainpanel.h
        hoppixmap.cpp hoppixmap.h
        inertmarkdown.cpp inertmarkdown.h
        modelchooser.cpp modelchooser.h
    PUBLIC Sandscope::commonviews)
