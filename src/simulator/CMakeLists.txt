# The part that `simulate`, `record` and `verify` need, and that translating does not. It is one
# folder, which lies beside the program in a build tree, and in libexec once it is installed.
set(part ${PROJECT_BINARY_DIR}/simulator)

add_library(hipshift_shared_flags INTERFACE)
target_include_directories(hipshift_shared_flags INTERFACE ..)
target_compile_options(hipshift_shared_flags INTERFACE ${warnings} -ffp-contract=off)
# These libraries are loaded into users' programs, which may have an LLVM or a C++ library of their own.
target_link_options(hipshift_shared_flags INTERFACE -fuse-ld=lld -static-libstdc++
  LINKER:--exclude-libs,ALL,-Bsymbolic,--gc-sections,--as-needed,-z,defs)
target_link_libraries(hipshift_shared_flags INTERFACE hipshift_llvm)

file(GLOB sources CONFIGURE_DEPENDS *.cpp compiler/*.cpp replay/*.cpp runtime/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
llvm_map_components_to_libnames(llvm_jit orcjit passes linker bitreader demangle
  X86CodeGen X86AsmParser X86Desc X86Info AMDGPUCodeGen AMDGPUDesc AMDGPUInfo)
add_library(hipshift-simulator SHARED ${sources})
target_link_libraries(hipshift-simulator PRIVATE hipshift_shared_flags hipshift_trace ${llvm_jit})
# Compiled kernels find the C and GCC libraries' functions through this one.
target_link_options(hipshift-simulator PRIVATE LINKER:--push-state,--no-as-needed,-lm,-lgcc_s,--pop-state)

add_executable(replay replay/main.cpp)
target_include_directories(replay PRIVATE ..)
target_link_libraries(replay PRIVATE hipshift-simulator)

file(GLOB sources CONFIGURE_DEPENDS ../recorder/*.cpp)
add_library(hipshift-recorder SHARED ${sources})
target_link_libraries(hipshift-recorder PRIVATE hipshift_shared_flags hipshift_trace)
target_link_options(hipshift-recorder PRIVATE
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/recorder/exports.map)

set_target_properties(hipshift-simulator hipshift-recorder replay PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${part} RUNTIME_OUTPUT_DIRECTORY ${part}
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
add_custom_target(simulator ALL DEPENDS replay hipshift-recorder)

file(GLOB stand_in CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} hip/*)
foreach(file IN LISTS stand_in ITEMS compile.sh make-stand-in)
  configure_file(${file} ${part}/${file} COPYONLY)
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/toolchain/find-rocm ${part}/find-rocm COPYONLY)
