# hipshift support module (MIT licence), a part of the nvcc script: compiles one unit.
# shellcheck shell=bash disable=SC2034,SC2154

# In a tree for both vendors, generated headers stand in for CUDA's. They come before any real ones,
# and one of them before each unit with device code, as with nvcc.
dual_flags=() dual_hip_flags=()
if [ -e "$here/cuda/hipshift_names.h" ]; then
  dual_flags=("-I$here/cuda") dual_hip_flags=(-include cuda_runtime.h)
  [ ! -e "$here/cuda/hipshift_host.h" ] || dual_flags+=(-include hipshift_host.h)
fi

# Sets `refused` to those of the host's flags that Clang does not know, such as -fno-tree-pre.
ask_which_are_refused() {
  local flag said doubtful=()
  refused=' '
  for flag in "${host_flags[@]}"; do
    [[ $flag =~ ^-(W|O|g$|w$|fPI[CE]$|fpi[ce]$|fopenmp$|pthread$|m64$) ]] || doubtful+=("$flag")
  done
  [ ${#doubtful[@]} -gt 0 ] || return 0
  said=$(is_dry_run='' prints_commands='' run "${hip_compiler[@]}" -### -x c++ -c /dev/null "${doubtful[@]}" 2>&1 || true)
  said=$(grep ': error: ' <<<"$said" || true)
  for flag in "${doubtful[@]}"; do
    [[ $said == *"'$flag'"* || $said == *"'${flag%%=*}='"* ]] || continue
    refused+="$flag "
    warn "Clang has no '$flag', so units with device code are compiled without it"
  done
}

# Before ROCm 6, Clang has one level for both sides. That stays the one that device code needs.
optimise_host() {
  local said
  said=$(is_dry_run='' prints_commands='' run "${hip_compiler[@]}" --offload-arch=gfx90a -### -x hip -c /dev/null \
    -Xarch_host "$1" 2>&1 || true)
  [[ $said == *"invalid Xarch argument"* ]] || clang_flags+=(-Xarch_host "$1")
}

# Sets `clang_flags` from the host's flags. Those that bear on how the source is read are for both
# sides, and the others stay away from device code, as they do with nvcc.
map_host_flags() {
  local flag refused
  ask_which_are_refused
  clang_flags=()
  for flag in "${host_flags[@]}"; do
    [[ $refused != *" $flag "* ]] || continue
    case $flag in
    # Clang's warnings are not GCC's, and GCC's linker can't finish Clang's link-time optimisation.
    -Werror* | -pedantic-errors | -flto* | -f*fat-lto-objects | -f*use-linker-plugin) ;;
    -Ofast) optimise_host -O3 && clang_flags+=(-Xarch_host -ffast-math) ;;
    -O*) optimise_host "$flag" ;;
    -march=*) clang_flags+=("$flag") ;;
    -m*=* | -pg | --coverage) clang_flags+=(-Xarch_host "$flag") ;;
    -f[Pp][Ii][CcEe] | -fopenmp* | -fvisibility* | -f*exceptions | -f*rtti | -f*signed-char | -fshort-* | \
      -fms-* | -f*operator-names | -ftemplate-* | -fconstexpr-* | -fbracket-* | -f*diagnostics* | \
      -f*-prefix-map=* | -f*char8_t | -f*coroutines | -f*sized-deallocation | -faligned-* | -f*access-control | \
      -fsyntax-only | -ferror-limit=*) clang_flags+=("$flag") ;;
    -f*) clang_flags+=(-Xarch_host "$flag") ;;
    *) clang_flags+=("$flag") ;;
    esac
  done
}

# Whether a unit reaches rocPRIM, which Thrust and CUB stand on. Takes a compiler's command.
reaches_rocprim() {
  local headers
  headers=$(is_dry_run='' prints_commands='' run "$@" -M -MG 2>/dev/null || true)
  [[ $headers == */rocprim/* ]]
}

# Sets `unit_standard`. nvcc's default is C++17, HIP needs C++11, and from ROCm 7 rocPRIM needs C++17.
choose_standard() {
  unit_standard=${standard:-c++17}
  [[ $unit_standard == *++* ]] || unit_standard=c++17
  [[ $unit_standard =~ \+\+(98|03|0x|11|1y|14)$ ]] || return 0
  if reaches_rocprim "$@" -std=c++17 --cuda-host-only; then
    unit_standard=${unit_standard%%+*}++17
  elif [[ $unit_standard =~ (98|03)$ ]]; then
    unit_standard=${unit_standard%%+*}++11
  fi
}

# Sets `gpu_flags`, unless the command line names GPUs in Clang's way, as CMake's does.
choose_gpus() {
  local gpu
  [[ ${#gpu_flags[@]} == 0 && " ${hip_flags[*]}" != *" --offload-arch="* ]] || return 0
  for gpu in $(sh "$here/find-rocm" gpus); do gpu_flags+=("--offload-arch=$gpu"); done
  [ "$goal" != text ] || gpu_flags=("${gpu_flags[0]}")
}

compile_as_hip() {
  local source=$1 clang_flags unit_standard
  shift
  choose_gpus
  map_host_flags
  # nvcc optimises device code whatever -O says.
  local command=("${hip_compiler[@]}" "${gpu_flags[@]}" -O3 "${dual_flags[@]}" "${dual_hip_flags[@]}"
    "${source_flags[@]}" "${clang_flags[@]}"
    "${wanted_host_flags[@]}" "${wanted_hip_flags[@]}" -ferror-limit=0
    -Wno-ignored-optimization-argument -Qunused-arguments "${hip_flags[@]}" -x hip "$source")
  choose_standard "${command[@]}"
  # nvcc preprocesses for the device alone, and Clang would print the text of both sides.
  [ "$goal" != text ] || command+=(--cuda-device-only)
  local runner=run
  # `hipshift simulate` sets this.
  if [[ -n $HIPSHIFT_SIMULATOR && " $* " == *" -c "* && " ${command[*]} $* " != *" --cuda-device-only "* ]]; then
    # shellcheck source=/dev/null
    source "$HIPSHIFT_SIMULATOR/compile.sh"
    runner=compile_for_simulator
  fi
  "$runner" "${command[@]}" "-std=$unit_standard" "$@"
}

compile_for_host() {
  local source=$1 as=$2
  shift 2
  local command=("${host_compiler[@]}" "${dual_flags[@]}" "${source_flags[@]}" "${wanted_host_flags[@]}" "${host_flags[@]}")
  [ "$rocm_root" = /usr ] || command+=(-isystem "$rocm_root/include")
  if [ "$as" = c ]; then
    [[ -z $standard || $standard == *++* ]] || command+=("-std=$standard")
  elif reaches_rocprim "${command[@]}" -x c++ "$source"; then
    # Unlike Thrust, rocThrust is only for ROCm's compiler.
    compile_as_hip "$source" "$@"
    return
  elif [[ $standard == *++* ]]; then
    command+=("-std=$standard")
  fi
  run "${command[@]}" -x "$as" "$source" "$@"
}

# Compiles a source to a file, or with no file to standard output.
compile() {
  local source=$1 file=$2 ending=${1##*.}
  local last=("${stage[@]}" "${dependency_flags[@]}" ${file:+-o "$file"})
  case ${language:-$ending} in
  cu | hip | cuda) compile_as_hip "$source" "${last[@]}" ;;
  c | i) compile_for_host "$source" c "${last[@]}" ;;
  *) compile_for_host "$source" c++ "${last[@]}" ;;
  esac
}
