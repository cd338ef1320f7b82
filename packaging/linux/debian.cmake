# CPack runs this on the installed tree, to fit it to Debian's conventions.

set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")

file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
file(MAKE_DIRECTORY "${share}/doc")
file(RENAME "${share}/licenses/sandscope" "${share}/doc/sandscope")
file(RENAME "${share}/doc/sandscope/LICENSE" "${share}/doc/sandscope/copyright")
file(REMOVE_RECURSE "${share}/licenses")

execute_process(COMMAND date -u -R -d ${CPACK_SANDSCOPE_RELEASE_DATE}
    OUTPUT_VARIABLE date OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(WRITE "${share}/doc/sandscope/changelog"
    "sandscope (${CPACK_DEBIAN_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
    "  * Version ${CPACK_PACKAGE_VERSION}.\n\n"
    " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")

execute_process(COMMAND gzip -9n man/man1/sandscope.1 doc/sandscope/changelog
    WORKING_DIRECTORY "${share}" COMMAND_ERROR_IS_FATAL ANY)
