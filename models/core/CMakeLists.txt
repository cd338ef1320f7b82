sandscope_add_library(core
    SOURCES
        async.cpp async.h
        clock.cpp clock.h
        error.cpp error.h
        interned.cpp interned.h
        printable.cpp printable.h
        redactor.cpp redactor.h
        text.cpp text.h
        times.cpp times.h
        tr.cpp tr.h)
