sandscope_add_library(signadot
    SOURCES
        cli.cpp cli.h
        decoder.cpp decoder.h
        evidencedecoder.cpp evidencedecoder.h
        facts.cpp facts.h
        findings.h
        inspector.cpp inspector.h
        joblog.cpp joblog.h
        login.cpp login.h
        otherobjects.cpp otherobjects.h
        places.cpp places.h
        provider.cpp provider.h
        routes.h
        rules.cpp rules.h
        service.cpp service.h
        specdecoder.cpp specdecoder.h
    PUBLIC Sandscope::providers
    PRIVATE Sandscope::report)
