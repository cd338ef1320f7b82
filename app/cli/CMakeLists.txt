sandscope_add_library(cli
    SOURCES
        checkcommand.cpp checkcommand.h
        commands.cpp commands.h
        console.cpp console.h
        diagnosing.cpp diagnosing.h
        executionlog.cpp executionlog.h
        explaincommand.cpp explaincommand.h
        historycommand.cpp historycommand.h
        filtering.cpp filtering.h
        invocation.cpp invocation.h
        listcommand.cpp listcommand.h
        loader.cpp loader.h
        logscommand.cpp logscommand.h
        output.cpp output.h
        ownexplanation.cpp ownexplanation.h
        probecommand.cpp probecommand.h
        resolve.cpp resolve.h
        showcommand.cpp showcommand.h
        terminal.h terminal_$<IF:$<PLATFORM_ID:Windows>,win,unix>.cpp
        waitcommand.cpp waitcommand.h
        watchcommand.cpp watchcommand.h
        whycommand.cpp whycommand.h
    PUBLIC Sandscope::services
    PRIVATE Sandscope::demos Sandscope::mcp Sandscope::report)
