sandscope_add_library(providers
    SOURCES
        apiclient.cpp apiclient.h
        capabilities.h
        credential.cpp credential.h
        diagnoser.h
        listing.cpp listing.h
        loglines.cpp loglines.h
        provider.cpp provider.h
        script.cpp script.h
        service.h
        vendortool.h
    PUBLIC Sandscope::domain Sandscope::json Sandscope::net
    PRIVATE Qt6::Concurrent)

add_subdirectory(klavis)
add_subdirectory(signadot)
add_subdirectory(registry)
