sandscope_add_library(domain
    SOURCES
        assessment.cpp assessment.h
        changefilter.cpp changefilter.h
        changes.cpp changes.h
        citations.cpp citations.h
        diagnosis.cpp diagnosis.h
        evidence.h
        explanation.cpp explanation.h
        fieldsinuse.cpp fieldsinuse.h
        filter.cpp filter.h
        filterfields.cpp filterfields.h
        filterparser.cpp filterparser.h
        finding.cpp finding.h
        fleetcontext.cpp fleetcontext.h
        headline.cpp headline.h
        health.cpp health.h
        incidentid.cpp incidentid.h
        poll.cpp poll.h
        pastedline.cpp pastedline.h
        probe.cpp probe.h
        routegroup.cpp routegroup.h
        sandbox.cpp sandbox.h
        sandboxfacts.h
        sheet.cpp sheet.h
        snapshot.cpp snapshot.h
        timeline.cpp timeline.h
        timerange.cpp timerange.h
    PUBLIC Sandscope::core)
