sandscope_add_library(registry
    SOURCES registry.cpp registry.h
    PUBLIC Sandscope::providers
    PRIVATE Sandscope::klavis Sandscope::signadot)
