add_library(hipshift_flags INTERFACE)
target_include_directories(hipshift_flags INTERFACE . ${PROJECT_SOURCE_DIR}/include)
set(warnings -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${HIPSHIFT_WERROR}>:-Werror>)
target_compile_options(hipshift_flags INTERFACE ${warnings} -fno-pie)
# With no relocations to apply, the program starts several times sooner.
target_link_options(hipshift_flags INTERFACE -no-pie -Wl,--gc-sections -Wl,--as-needed)
target_link_libraries(hipshift_flags INTERFACE hipshift_llvm)

# What the build steps below share with the engine.
file(GLOB base_sources CONFIGURE_DEPENDS core/*.cpp)
list(APPEND base_sources ${CMAKE_CURRENT_SOURCE_DIR}/mappings/row.cpp
  ${CMAKE_CURRENT_SOURCE_DIR}/mappings/table.cpp ${CMAKE_CURRENT_SOURCE_DIR}/frontend/parser.cpp)
add_library(hipshift_base STATIC ${base_sources})
target_link_libraries(hipshift_base PUBLIC hipshift_flags hipshift_clang)

add_executable(hipshift-embed generate/embed_data.cpp)
add_executable(hipshift-precompile generate/precompile_prelude.cpp)
target_link_libraries(hipshift-embed PRIVATE hipshift_base)
target_link_libraries(hipshift-precompile PRIVATE hipshift_base)

set(generated ${CMAKE_CURRENT_BINARY_DIR})
set(mappings ${PROJECT_SOURCE_DIR}/mappings)
file(GLOB written_tables CONFIGURE_DEPENDS ${mappings}/*.txt)
file(GLOB derived_tables CONFIGURE_DEPENDS ${mappings}/derived/*.txt)
file(GLOB support_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/hipshift/support/*.h)
add_custom_command(OUTPUT table.bin VERBATIM
  COMMAND hipshift-embed table table.bin ${written_tables} ${derived_tables}
  DEPENDS hipshift-embed ${written_tables} ${derived_tables})
add_custom_command(OUTPUT support.bin VERBATIM
  COMMAND hipshift-embed support support.bin ${support_headers}
  DEPENDS hipshift-embed ${support_headers})
file(GLOB profiles CONFIGURE_DEPENDS ${mappings}/profiles/*.txt)
add_custom_command(OUTPUT profiles.bin VERBATIM
  COMMAND hipshift-embed support profiles.bin ${profiles}
  DEPENDS hipshift-embed ${profiles})
set(prelude ${mappings}/prelude/basics.txt ${mappings}/prelude/signatures.txt)
add_custom_command(OUTPUT prelude.pch VERBATIM
  COMMAND hipshift-precompile prelude.pch ${prelude} table.bin
  DEPENDS hipshift-precompile ${prelude} ${generated}/table.bin)

function(hipshift_embed source file)
  set_source_files_properties(${source} PROPERTIES
    OBJECT_DEPENDS ${generated}/${file} COMPILE_DEFINITIONS HIPSHIFT_GENERATED="${generated}")
endfunction()
hipshift_embed(mappings/builtin.cpp table.bin)
hipshift_embed(mappings/support_headers.cpp support.bin)
hipshift_embed(frontend/parse_pool.cpp prelude.pch)
hipshift_embed(mappings/profile_tables.cpp profiles.bin)
file(GLOB toolchain CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/toolchain/*)
set_source_files_properties(buildfiles/toolchain_files.cpp mappings/toolkit_table.cpp PROPERTIES
  OBJECT_DEPENDS "${toolchain}" COMPILE_DEFINITIONS HIPSHIFT_TOOLCHAIN="${PROJECT_SOURCE_DIR}/toolchain")
set(page ${CMAKE_CURRENT_SOURCE_DIR}/report/page.html)
set_source_files_properties(report/html.cpp PROPERTIES
  OBJECT_DEPENDS ${page} COMPILE_DEFINITIONS HIPSHIFT_PAGE="${page}")

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER engine_sources EXCLUDE REGEX "^(cli|generate|recorder|simulator|trace|verify)/")
list(TRANSFORM engine_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
list(REMOVE_ITEM engine_sources ${base_sources})
add_library(hipshift_engine STATIC ${engine_sources})
target_include_directories(hipshift_engine SYSTEM PRIVATE ${TOML_INCLUDE_DIR})
target_link_libraries(hipshift_engine PUBLIC hipshift_base)
if(HIPSHIFT_PRECOMPILE)
  target_precompile_headers(hipshift_engine PRIVATE <functional> <map> <mutex> <set> core/llvm.h
    <llvm/ADT/DenseSet.h> <llvm/ADT/SetVector.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h>
    <llvm/Support/FileSystem.h> <llvm/Support/JSON.h> <llvm/Support/Path.h>)
endif()

add_library(hipshift_trace STATIC trace/capture.cpp trace/trace.cpp)
target_include_directories(hipshift_trace PRIVATE .)
target_compile_options(hipshift_trace PRIVATE ${warnings} -fPIC)
target_link_libraries(hipshift_trace PRIVATE hipshift_llvm)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
file(GLOB verify_sources CONFIGURE_DEPENDS verify/*.cpp)
add_executable(hipshift ${cli_sources} ${verify_sources})
set_source_files_properties(${cli_sources} compat/hipify/clang.cpp PROPERTIES
  COMPILE_DEFINITIONS HIPSHIFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(hipshift PRIVATE hipshift_engine hipshift_trace CLI11::CLI11)
# A static program runs on any Linux, also on those of ROCm's that have an older C library than this
# one. LLVM's targets name shared libraries, of which hipshift uses only these two.
find_library(HIPSHIFT_ZLIB libz.a)
find_library(HIPSHIFT_ZSTD libzstd.a)
find_library(HIPSHIFT_LIBC libc.a)
if(PROJECT_IS_TOP_LEVEL AND HIPSHIFT_ZLIB AND HIPSHIFT_ZSTD AND HIPSHIFT_LIBC
   AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  get_target_property(needed LLVMSupport INTERFACE_LINK_LIBRARIES)
  list(FILTER needed EXCLUDE REGEX "\\.so$|^ZLIB::|^zstd::")
  set_target_properties(LLVMSupport PROPERTIES
    INTERFACE_LINK_LIBRARIES "${needed};${HIPSHIFT_ZLIB};${HIPSHIFT_ZSTD}")
  target_link_options(hipshift PRIVATE -static -Wno-unused-command-line-argument)
endif()
set_target_properties(hipshift PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(HIPSHIFT_SIMULATOR)
  add_subdirectory(simulator)
elseif(PROJECT_IS_TOP_LEVEL)
  add_custom_target(simulator)
endif()
