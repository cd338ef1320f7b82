set(data "${CMAKE_INSTALL_DATADIR}")
set(generated "${CMAKE_CURRENT_BINARY_DIR}")

configure_file(linux/sandscope.1.in sandscope.1 @ONLY)
configure_file(linux/${APP_ID}.metainfo.xml.in ${APP_ID}.metainfo.xml @ONLY)

# Libraries outside the system's folders, such as a Qt of one's own, are still found afterwards.
set_target_properties(sandscope PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS sandscope)
install(FILES linux/${APP_ID}.desktop DESTINATION "${data}/applications")
install(FILES "${generated}/${APP_ID}.metainfo.xml" DESTINATION "${data}/metainfo")
install(FILES "${generated}/sandscope.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${data}/licenses/sandscope")
install(FILES linux/completions/sandscope.bash
    DESTINATION "${data}/bash-completion/completions" RENAME sandscope)
install(FILES linux/completions/sandscope.zsh
    DESTINATION "${data}/zsh/site-functions" RENAME _sandscope)
install(FILES linux/completions/sandscope.fish DESTINATION "${data}/fish/vendor_completions.d")
install(FILES "${APP_ICON}" DESTINATION "${data}/icons/hicolor/scalable/apps")
if(RSVG_CONVERT)
    foreach(size 32 48 64 128 256)
        sandscope_render_icon(${size})
        install(FILES "${generated}/icon-${size}.png"
            DESTINATION "${data}/icons/hicolor/${size}x${size}/apps" RENAME ${APP_ID}.png)
    endforeach()
endif()

# Both formats require an address. The project has none, so the default is in a reserved domain.
set(SANDSCOPE_PACKAGER "${APP_AUTHORS} <nobody@sandscope.invalid>"
    CACHE STRING "Who answers for the packages, as Name <address>")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "${SANDSCOPE_PACKAGER}")
set(CPACK_SANDSCOPE_RELEASE_DATE ${APP_RELEASE_DATE})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/debian.cmake")

# A deb fits only the release that it was built on, so its version names that: 0.2.0+debian13.
cmake_host_system_information(RESULT system QUERY DISTRIB_ID DISTRIB_VERSION_ID)
list(JOIN system "" system)
set(CPACK_DEBIAN_PACKAGE_VERSION "${PROJECT_VERSION}+${system}")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, where shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6, \
libqt6sql6-sqlite, ca-certificates, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, libsecret-1-0, gnome-keyring | kwalletmanager")

configure_file(linux/sandscope.spec.in sandscope.spec @ONLY)
