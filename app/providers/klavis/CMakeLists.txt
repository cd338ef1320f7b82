sandscope_add_library(klavis
    SOURCES
        decoder.cpp decoder.h
        facts.cpp facts.h
        places.cpp places.h
        provider.cpp provider.h
        rules.cpp rules.h
        service.cpp service.h
    PUBLIC Sandscope::providers
    PRIVATE Sandscope::report)
