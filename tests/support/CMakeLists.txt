sandscope_add_library(testsupport PCH test
    SOURCES
        fakeapi.cpp fakeapi.h
        fixtures.cpp fixtures.h
        isolation.cpp isolation.h
        manualclock.cpp manualclock.h
        waiting.cpp waiting.h
    PUBLIC Sandscope::demos Sandscope::workspace Qt6::Test)

if(LINUX)
    sandscope_add_library(sessionbus PCH test
        SOURCES sessionbus.cpp sessionbus.h
        PUBLIC Sandscope::testsupport)
    sandscope_test_uses(sessionbus.cpp DBUS_DAEMON dbus-daemon)
    sandscope_test_uses(sessionbus.cpp DBUS_RUN_SESSION dbus-run-session)
endif()
