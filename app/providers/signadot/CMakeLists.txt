sandscope_add_library(signadot
    SOURCES
        decoder.cpp decoder.h
        evidencedecoder.cpp evidencedecoder.h
        facts.cpp facts.h
        findings.h
        inspector.cpp inspector.h
        joblog.cpp joblog.h
        provider.cpp provider.h
        routes.h
        rules.cpp rules.h
        service.cpp service.h
        specdecoder.cpp specdecoder.h
    PUBLIC Sandscope::providers
    PRIVATE Sandscope::report)
