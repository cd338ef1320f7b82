sandscope_add_library(diagnosis
    SOURCES
        findingcause.cpp findingcause.h
        forks.cpp forks.h
        incident.cpp incident.h
        invalidfields.cpp invalidfields.h
        logmessage.cpp logmessage.h
        logverdict.cpp logverdict.h
        podcauses.cpp podcauses.h
        podfaults.cpp podfaults.h
        podprogress.cpp podprogress.h
        podtext.cpp podtext.h
        quote.cpp quote.h
        runs.cpp runs.h
        servercauses.cpp servercauses.h
        traces.cpp traces.h
    PUBLIC Sandscope::domain)
