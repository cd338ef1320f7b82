sandscope_add_library(providers
    SOURCES
        apiclient.cpp apiclient.h
        credential.cpp credential.h
        listing.cpp listing.h
        listreader.cpp listreader.h
        provider.cpp provider.h
        service.h
        klavis/decoder.cpp klavis/decoder.h
        klavis/provider.cpp klavis/provider.h
        klavis/service.cpp klavis/service.h
        signadot/decoder.cpp signadot/decoder.h
        signadot/evidencedecoder.cpp signadot/evidencedecoder.h
        signadot/inspector.cpp signadot/inspector.h
        signadot/joblog.cpp signadot/joblog.h
        signadot/provider.cpp signadot/provider.h
        signadot/routes.h
        signadot/service.cpp signadot/service.h
    PUBLIC Sandscope::domain Sandscope::json Sandscope::net)
