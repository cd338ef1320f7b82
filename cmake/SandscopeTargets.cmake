# The settings that every target of the project shares.

add_library(sandscope_options INTERFACE)
target_include_directories(sandscope_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(sandscope_options INTERFACE
    QT_DISABLE_DEPRECATED_BEFORE=0x060400
    QT_NO_CAST_TO_ASCII
    QT_NO_FOREACH
    QT_NO_URL_CAST_FROM_STRING
    QT_RESTRICTED_CAST_FROM_ASCII)
if(MSVC)
    target_compile_options(sandscope_options INTERFACE /W4 /utf-8)
else()
    # Designated initialisers leave members at their defaults on purpose.
    target_compile_options(sandscope_options INTERFACE
        -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Woverloaded-virtual
        -Wno-missing-field-initializers)
endif()
if(UNIX)
    # Programs would get -fPIE, and GCC refuses them the headers that were precompiled with -fPIC.
    target_compile_options(sandscope_options INTERFACE -fPIC)
endif()
target_link_libraries(sandscope_options INTERFACE Qt6::Core tl::expected)

# Gives `target` the shared settings. PCH names the set of precompiled headers that it uses.
function(sandscope_configure target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH" "")
    target_link_libraries(${target} PUBLIC sandscope_options)
    set_target_properties(${target} PROPERTIES
        COMPILE_WARNING_AS_ERROR ${SANDSCOPE_WARNINGS_AS_ERRORS})
    if(arg_PCH)
        target_precompile_headers(${target} REUSE_FROM sandscope_pch_${arg_PCH})
    endif()
endfunction()

# A set of precompiled headers, built once and shared by the targets that name it.
function(sandscope_add_pch name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LINKS")
    set(source "${PROJECT_BINARY_DIR}/pch_${name}.cpp")
    file(CONFIGURE OUTPUT "${source}" CONTENT "")
    add_library(sandscope_pch_${name} OBJECT "${source}")
    sandscope_configure(sandscope_pch_${name})
    target_link_libraries(sandscope_pch_${name} PRIVATE ${arg_LINKS})
    target_precompile_headers(sandscope_pch_${name} PRIVATE ${arg_HEADERS})
    set_target_properties(sandscope_pch_${name} PROPERTIES AUTOMOC OFF)
endfunction()

# The static library of one folder.
function(sandscope_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH" "SOURCES;PUBLIC;PRIVATE")
    if(NOT arg_PCH)
        set(arg_PCH core)
    endif()
    add_library(sandscope_${name} STATIC ${arg_SOURCES})
    add_library(Sandscope::${name} ALIAS sandscope_${name})
    sandscope_configure(sandscope_${name} PCH ${arg_PCH})
    target_link_libraries(sandscope_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

set(SANDSCOPE_CORE_HEADERS
    <QCoreApplication> <QDateTime> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject>
    <QLoggingCategory> <QPointer> <QRegularExpression> <QSet> <QUrl> <QUrlQuery>
    <algorithm> <chrono> <deque> <functional> <memory> <optional> <tl/expected.hpp>)
set(SANDSCOPE_WIDGETS_HEADERS ${SANDSCOPE_CORE_HEADERS}
    <QAction> <QApplication> <QBoxLayout> <QLabel> <QLineEdit> <QMainWindow> <QMenu> <QPainter>
    <QPlainTextEdit> <QPushButton> <QTextBrowser> <QToolButton> <QTreeView>)
sandscope_add_pch(core HEADERS ${SANDSCOPE_CORE_HEADERS})
sandscope_add_pch(widgets HEADERS ${SANDSCOPE_WIDGETS_HEADERS} LINKS Qt6::Widgets)
