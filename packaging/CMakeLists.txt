# The install rules, which feed every package.

include(GNUInstallDirs)

set(APP_ID org.sandscope.Sandscope)
set(APP_SUMMARY "See why a Signadot or Klavis sandbox is unhealthy")
set(APP_ICON "${PROJECT_SOURCE_DIR}/resources/icons/${APP_ID}.svg")
set(APP_AUTHORS "The Sandscope authors")
set(APP_RELEASE_DATE 2026-12-25)

find_program(RSVG_CONVERT rsvg-convert)

# Renders the icon to icon-<size>.png in the build folder.
function(sandscope_render_icon size)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${APP_ICON}")
    execute_process(
        COMMAND "${RSVG_CONVERT}" -w ${size} -h ${size} -o icon-${size}.png "${APP_ICON}"
        WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
        COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(CPACK_PACKAGE_NAME sandscope)
set(CPACK_PACKAGE_VENDOR "${APP_AUTHORS}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${APP_SUMMARY}")
set(CPACK_PACKAGE_DESCRIPTION
"Sandscope lists the sandboxes of Signadot and Klavis accounts, keeps them
current, and says which are unhealthy, why, and what to do next. It has a
window and a command line, and changes nothing in an account.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_VERBATIM_VARIABLES ON)

if(WIN32)
    include(windows/install.cmake)
elseif(APPLE)
    include(macos.cmake)
else()
    include(linux/install.cmake)
endif()

include(CPack)
