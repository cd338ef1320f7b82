sandscope_add_library(testsupport PCH test
    SOURCES
        fakeapi.cpp fakeapi.h
        isolation.cpp isolation.h
        manualclock.cpp manualclock.h
    PUBLIC Sandscope::demo Sandscope::workspace Qt6::Test)
