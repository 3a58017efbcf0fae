# What `cmake --install` and CPack put where.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(data ${CMAKE_INSTALL_DATADIR}/hipshift)
set(archives ${CMAKE_INSTALL_LIBDIR}/hipshift)
install(TARGETS hipshift)
install(TARGETS hipshift_engine hipshift_base DESTINATION ${archives})
if(HIPSHIFT_SIMULATOR)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/simulator DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/hipshift
    USE_SOURCE_PERMISSIONS COMPONENT simulator)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/hipshift TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
# The Python package reads these two.
install(FILES ${PROJECT_SOURCE_DIR}/toolchain/hipshift_torch.py ${PROJECT_SOURCE_DIR}/toolchain/toolkit.txt
  DESTINATION ${data}/toolchain)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/python DESTINATION ${data} OPTIONAL
  PATTERN __pycache__ EXCLUDE)

configure_package_config_file(hipshiftConfig.cmake.in hipshiftConfig.cmake
  INSTALL_DESTINATION ${data}/cmake
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR archives)
write_basic_package_version_file(hipshiftConfigVersion.cmake COMPATIBILITY SameMajorVersion)
file(GLOB modules CONFIGURE_DEPENDS ../*.cmake)
list(FILTER modules EXCLUDE REGEX "toolchain\\.cmake$")
install(FILES ${modules} ${CMAKE_CURRENT_BINARY_DIR}/hipshiftConfig.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/hipshiftConfigVersion.cmake DESTINATION ${data}/cmake)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/toolchain DESTINATION ${data} USE_SOURCE_PERMISSIONS)

# The other programs that hipshift stands in for. They are not in bin, where they would hide the
# real ones: putting their folder on the PATH is the user's choice.
function(hipshift_install_links folder)
  file(RELATIVE_PATH program ${CMAKE_INSTALL_FULL_LIBEXECDIR}/${folder}
    ${CMAKE_INSTALL_FULL_BINDIR}/hipshift)
  foreach(name IN LISTS ARGN)
    file(CREATE_LINK ${program} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}
      DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/${folder})
  endforeach()
endfunction()
hipshift_install_links(hipshift hipify-perl hipify-clang hipify-torch hipconvertinplace-perl.sh
  hipconvertinplace.sh hipexamine-perl.sh hipexamine.sh)
hipshift_install_links(hipshift/cuda nvcc)

# Made when installing, so that building the program alone is enough.
install(CODE "set(program [[$<TARGET_FILE:hipshift>]])
  set(page [[${CMAKE_CURRENT_BINARY_DIR}/hipshift.1]])
  set(version ${PROJECT_VERSION})")
install(SCRIPT manual.cmake)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hipshift.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completions/hipshift.bash RENAME hipshift
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completions/hipshift.zsh RENAME _hipshift
  DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The hipshift authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Translates CUDA to HIP, and checks that it compiles on ROCm")
set(CPACK_PACKAGE_DESCRIPTION "It translates sources, CMake files and Makefiles, and needs no GPU.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # A static program has none.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "hipcc, libamdhip64-dev, hipshift-simulator")
# The simulator is a Debian package of its own, and the archive has both.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_NAME hipshift)
set(CPACK_DEBIAN_SIMULATOR_PACKAGE_DEPENDS "hipshift (= ${PROJECT_VERSION}), g++, binutils")
set(CPACK_DEBIAN_SIMULATOR_DESCRIPTION "It runs translated programs with no GPU, and records CUDA's.")
include(CPack)
