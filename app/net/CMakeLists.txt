sandscope_add_library(net
    SOURCES
        async.cpp async.h
        clock.cpp clock.h
        exchange.cpp exchange.h
        heap.cpp heap.h
        networkerrors.cpp networkerrors.h
        pacer.cpp pacer.h
        proxy.cpp proxy.h
        request.cpp request.h
        route.cpp route.h
        ssereader.cpp ssereader.h
        transport.cpp transport.h
    PUBLIC Sandscope::domain
    PRIVATE Qt6::Network)
