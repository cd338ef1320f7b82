sandscope_add_library(views PCH widgets
    SOURCES
        actions.cpp actions.h
        mainwindow.cpp mainwindow.h
        preferences.cpp preferences.h
        selection.h
        welcomepage.cpp welcomepage.h
        common/banner.cpp common/banner.h
        common/icons.cpp common/icons.h
        common/jsonhighlighter.cpp common/jsonhighlighter.h
        common/labels.cpp common/labels.h
        common/mnemonic.cpp common/mnemonic.h
        common/sheethtml.cpp common/sheethtml.h
        common/sheetview.cpp common/sheetview.h
        common/textpane.cpp common/textpane.h
        common/textplace.cpp common/textplace.h
        common/theme.cpp common/theme.h
        details/changeviews.cpp details/changeviews.h
        details/detailsheader.cpp details/detailsheader.h
        details/detailspane.cpp details/detailspane.h
        details/jobspage.cpp details/jobspage.h
        details/logspage.cpp details/logspage.h
        details/logview.cpp details/logview.h
        details/sheetpage.cpp details/sheetpage.h
        details/toolspage.cpp details/toolspage.h
        dialogs/connectioneditor.cpp dialogs/connectioneditor.h
        dialogs/connectionsdialog.cpp dialogs/connectionsdialog.h
        dialogs/prompts.cpp dialogs/prompts.h
        explain/explainpanel.cpp explain/explainpanel.h
        explain/inertmarkdown.cpp explain/inertmarkdown.h
        fleet/filteredit.cpp fleet/filteredit.h
        fleet/fleetpage.cpp fleet/fleetpage.h
        fleet/fleettree.cpp fleet/fleettree.h
        fleet/linecache.cpp fleet/linecache.h
        fleet/placekeeper.cpp fleet/placekeeper.h
        fleet/rowdelegate.cpp fleet/rowdelegate.h
        fleet/summarybar.cpp fleet/summarybar.h
        fleet/treeselection.cpp fleet/treeselection.h
    PUBLIC Sandscope::items Sandscope::report Qt6::Widgets
    PRIVATE Qt6::Svg)

qt_add_resources(sandscope_views icons
    PREFIX /
    BASE "${PROJECT_SOURCE_DIR}/resources"
    FILES "${PROJECT_SOURCE_DIR}/resources/icons/org.sandscope.Sandscope.svg")
