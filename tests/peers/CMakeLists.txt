# Not registered with CTest: tests/peers/run starts it against servers that it has set up.
add_executable(tst_requests tst_requests.cpp)
sandscope_configure(tst_requests PCH test)
target_link_libraries(tst_requests PRIVATE Sandscope::testsupport)
