sandscope_add_library(fleetviews PCH widgets
    SOURCES
        filterbar.cpp filterbar.h
        filteredit.cpp filteredit.h
        fleetpage.cpp fleetpage.h
        fleettree.cpp fleettree.h
        groupingbox.cpp groupingbox.h
        ownerdialog.cpp ownerdialog.h
        placekeeper.cpp placekeeper.h
        rowdelegate.cpp rowdelegate.h
        summarybar.cpp summarybar.h
        treecolumns.cpp treecolumns.h
        treeselection.cpp treeselection.h
    PUBLIC Sandscope::commonviews Sandscope::items)
