# LLVM and Clang are linked from their static archives: the shared libraries take 30 ms to load,
# which is longer than most runs. The installed package reads this file too, for the engine.
find_package(LLVM ${hipshift_llvm_version} REQUIRED CONFIG
  HINTS /usr/lib/llvm-22 /usr/lib/llvm-21 /usr/lib/llvm-20 /usr/lib/llvm-19)
if(LLVM_VERSION_MAJOR LESS 19)
  message(FATAL_ERROR "hipshift needs LLVM 19 or later, and found ${LLVM_VERSION}. Set LLVM_DIR.")
endif()
find_package(Threads REQUIRED)

add_library(hipshift_llvm INTERFACE)
target_include_directories(hipshift_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(hipshift_llvm INTERFACE LLVMSupport Threads::Threads)

# Clang's own CMake targets would bring the shared libLLVM with them.
file(GLOB clang_archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a)
list(FILTER clang_archives EXCLUDE REGEX "Tidy|CodeGen|StaticAnalyzer")
if(NOT clang_archives)
  message(FATAL_ERROR "Clang's static libraries are not in ${LLVM_LIBRARY_DIR}.")
endif()
llvm_map_components_to_libnames(llvm_archives
  frontendopenmp frontendhlsl frontenddriver option windowsdriver profiledata mcparser)
if(TARGET LLVMPlugins)
  list(APPEND llvm_archives LLVMPlugins)
endif()
add_library(hipshift_clang INTERFACE)
target_link_libraries(hipshift_clang INTERFACE
  -Wl,--start-group ${clang_archives} -Wl,--end-group ${llvm_archives} hipshift_llvm)
