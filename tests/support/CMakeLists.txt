sandscope_add_library(testsupport PCH test
    SOURCES
        fakeapi.cpp fakeapi.h
        fixtures.cpp fixtures.h
        isolation.cpp isolation.h
        manualclock.cpp manualclock.h
        waiting.cpp waiting.h
    PUBLIC Sandscope::demo Sandscope::workspace Qt6::Test)
