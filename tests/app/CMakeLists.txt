# Tells a test where a program is, since tests run with an empty PATH.
function(sandscope_test_uses name macro program)
    find_program(SANDSCOPE_${macro} ${program} REQUIRED)
    set_property(SOURCE tst_${name}.cpp APPEND
        PROPERTY COMPILE_DEFINITIONS SANDSCOPE_${macro}="${SANDSCOPE_${macro}}")
endfunction()

sandscope_add_test(commands)
sandscope_add_test(connections)
sandscope_add_test(decoders)
sandscope_add_test(inspector)
sandscope_add_test(probe LINKS Sandscope::mcp)
sandscope_add_test(savedreply)
sandscope_add_test(transport)
sandscope_add_test(workspace)

sandscope_add_test(tls)
sandscope_test_uses(tls OPENSSL openssl)
sandscope_test_uses(tls TINYPROXY tinyproxy)

if(SANDSCOPE_KEYCHAIN AND LINUX)
    sandscope_add_test(keychain)
    sandscope_test_uses(keychain DBUS_DAEMON dbus-daemon)
    sandscope_test_uses(keychain DBUS_RUN_SESSION dbus-run-session)
    sandscope_test_uses(keychain DBUS_SEND dbus-send)
    sandscope_test_uses(keychain KEYRING gnome-keyring-daemon)
endif()
