# What "cmake --install" installs, and the Debian package that CPack makes of it.
set(CMAKE_INSTALL_DOCDIR share/doc/attention-lab)
include(GNUInstallDirs)
set(resources "${PROJECT_SOURCE_DIR}/resources")

install(TARGETS attention-lab RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY "${resources}/examples" "${resources}/lessons" "${resources}/meanings"
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/resources)
install(FILES "${resources}/fonts/NOTICE.md" "${resources}/fonts/OFL.txt"
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/resources/fonts)

set(desktop "${resources}/desktop")
set(manual "${CMAKE_CURRENT_BINARY_DIR}/attention-lab.1.gz")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${desktop}/attention-lab.1")
file(ARCHIVE_CREATE OUTPUT "${manual}" PATHS "${desktop}/attention-lab.1" FORMAT raw COMPRESSION GZip)
install(FILES "${manual}" DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES "${desktop}/attention-lab.desktop" DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES "${desktop}/attention-lab.xml" DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES "${desktop}/local.attention_lab.AttentionLab.metainfo.xml" DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES "${resources}/icons/attention-lab.svg" DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME attention-lab)
set(CPACK_PACKAGE_CONTACT "The Attention Lab project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "see and touch transformer attention")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A desktop program for teachers and students. Every number of an attention step can be\ntraced and changed, from three numbers on paper to a real GPT-2.")
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads its platform plugins and OpenSSL at run time, where the linker's list doesn't show them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libssl3, ca-certificates, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, fonts-droid-fallback, fonts-noto-color-emoji")
include(CPack)
