sandscope_add_library(domain
    SOURCES
        assessment.cpp assessment.h
        changes.cpp changes.h
        diagnosis.cpp diagnosis.h
        evidence.h
        explanation.cpp explanation.h
        filter.cpp filter.h
        filterparser.cpp filterparser.h
        finding.h
        health.cpp health.h
        incidentid.cpp incidentid.h
        leaserules.cpp
        outline.cpp outline.h
        probe.cpp probe.h
        readinessrules.cpp
        rules.h
        sandbox.cpp sandbox.h
        snapshot.cpp snapshot.h
    PUBLIC Sandscope::core)
