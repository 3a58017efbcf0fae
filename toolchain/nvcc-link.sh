# hipshift support module (MIT licence), a part of the nvcc script: links. As with nvcc, relocatable
# device code is linked first, into one plain object, and the host's compiler then links the program.
# shellcheck shell=bash disable=SC2034,SC2154

# Each object with relocatable device code has a section of this name, followed by its GPU.
device_section=__CLANG_OFFLOAD_BUNDLE__hip-amdgcn-amd-amdhsa-

is_installed() { [ -e "$rocm_libraries/lib$1.so" ]; }

# Appends a word to `link_words`, with ROCm's library in place of NVIDIA's.
add_link_word() {
  local name fate library
  if [[ $1 != -l?* ]]; then
    link_words+=("$1")
    return
  fi
  name=${1#-l} name=${name,,} name=${name%_nocallback} name=${name%_static}
  read -r fate library <<<"${library_rows[${name:--}]}"
  case $fate in
  mapped) link_words+=("-l$library") ;;
  optional) ! is_installed "$library" || link_words+=("-l$library") ;;
  dropped) ;;
  refused) fail "ROCm has no library in place of ${1#-l}" ;;
  *) link_words+=("$1") ;;
  esac
}

# Sets `binaries` to the objects and archives that a link's words name, by path or by -l.
find_binaries() {
  local word folder previous='' folders=() all=()
  binaries=()
  for word; do
    if [[ $word == @* && -f ${word#@} ]]; then read_response_file "${word#@}" && all+=("${items[@]}"); else all+=("$word"); fi
  done
  for word in "${all[@]}"; do [[ $word != -L?* ]] || folders+=("${word#-L}"); done
  for word in "${all[@]}"; do
    if [[ $word == -l?* ]]; then
      for folder in "${folders[@]}"; do
        [ ! -e "$folder/lib${word#-l}.so" ] || break
        [ ! -e "$folder/lib${word#-l}.a" ] || { binaries+=("$folder/lib${word#-l}.a") && break; }
      done
    elif [[ $previous != -o && $word != -* && $word =~ \.(o|obj|lo|a)$ && -f $word ]]; then
      binaries+=("$word")
    fi
    previous=$word
  done
}

has_device_code() {
  local binaries
  find_binaries "$@"
  [ ${#binaries[@]} -gt 0 ] && grep -qF "$device_section" "${binaries[@]}"
}

# Sets `undefined` to the symbols that the binaries use and none of them defines, one on each line.
find_undefined() {
  undefined=
  [ ${#binaries[@]} -gt 0 ] || return 0
  undefined=$({ nm -gP "${binaries[@]}" 2>/dev/null || true; } | awk '
    $2 == "U" { used[$1] } NF > 1 && $2 != "U" { defined[$1] }
    END { for (name in used) if (!(name in defined)) print name }')
}

# Copies one object into the folder of those to be linked. The same object, given twice, counts once.
keep_device_object() {
  local sum
  grep -qF "$device_section" "$1" || return 0
  sum=$(sha1sum <"$1")
  cp "$1" "$scratch/device/${sum%% *}.o"
}

# Clang does not make the host's symbols for what it finds in archives, so they are taken apart.
# Two members may have one name.
keep_device_members() {
  local archive member
  local -A seen
  grep -qF "$device_section" "$1" || return 0
  archive=$(readlink -f "$1")
  while IFS= read -r member; do
    seen[$member]=$((${seen[$member]:-0} + 1))
    (cd "$scratch/members" && ar xN "${seen[$member]}" "$archive" "$member")
    keep_device_object "$scratch/members/$member"
  done < <(ar t "$archive")
}

# Links the device code of `binaries` into a plain object. Fails quietly if they have none.
link_device_code() {
  local result=$1 binary objects gpus member tools
  mkdir "$scratch/device" "$scratch/members"
  for binary in "${binaries[@]}"; do
    if [[ $binary == *.a ]]; then keep_device_members "$binary"; else keep_device_object "$binary"; fi
  done
  mapfile -t objects < <(find "$scratch/device" -name '*.o' | sort)
  [ ${#objects[@]} -gt 0 ] || return 1
  mapfile -t gpus < <(grep -aoh "${device_section}[a-z0-9:+-]*" "${objects[@]}" |
    sed "s/^$device_section-*/--offload-arch=/" | sort -u)
  # The lld on the PATH may be too old for the code, so Clang is led to its own.
  tools=$("${hip_compiler[@]}" "${gpus[0]}" -print-resource-dir)/../../../bin
  # Clang writes an archive of the host objects, and last the one that holds the device code.
  run "${hip_compiler[@]}" "${gpus[@]}" -O3 -fgpu-rdc --hip-link --emit-static-lib -Qunused-arguments \
    "-B$tools" "${objects[@]}" -o "$scratch/linked.a" || exit
  [ -z "$is_dry_run" ] || return 0
  member=$(ar t "$scratch/linked.a" | tail -n 1)
  ar p "$scratch/linked.a" "$member" >"$result"
  # Without this section, which older releases leave out, the program's stack would be executable.
  grep -qF .note.GNU-stack "$result" || objcopy --add-section .note.GNU-stack=/dev/null "$result"
}

# Sets `missing` to what a link of these words lacks: its device code, and libraries that a CUDA
# build had no need to name. NVTX is all headers, for one, and Clang has its own OpenMP runtime.
find_missing() {
  local binaries undefined library
  find_binaries "$@"
  find_undefined
  missing=()
  undefined=$'\n'$undefined
  if [[ $undefined == *$'\n'__hip_fatbin* ]]; then
    find_hip_compiler
    ! link_device_code "$scratch/device.o" || missing+=("$scratch/device.o")
  fi
  for library in $(printf '%s\n' "${!symbol_libraries[@]}" | sort); do
    if [[ $undefined == *$'\n'"${symbol_libraries[$library]}"* ]] && is_installed "$library"; then
      missing+=("$rocm_libraries/lib$library.so")
    fi
  done
  # Clang's runtime serves GCC's objects too, and so must be the only one.
  first=()
  if [[ $undefined == *$'\n'__kmpc_* ]]; then
    find_hip_compiler
    library=$("${hip_compiler[@]}" --offload-arch=gfx90a -print-resource-dir)/../..
    first=("-L$library" "-Wl,-rpath,$(readlink -f "$library")" "-Wl,--push-state,--no-as-needed,-lomp,--pop-state")
  elif [[ $undefined == *$'\n'GOMP_* || $undefined == *$'\n'omp_get_* ]]; then
    missing+=(-lgomp)
  fi
  # In a build for the simulator, each relocatable unit's object brings its own device code.
  if [[ -n $HIPSHIFT_SIMULATOR && ${#binaries[@]} -gt 0 ]]; then
    mapfile -t -O ${#first[@]} first < <(nm -gP "${binaries[@]}" 2>/dev/null | awk '/^__hipshift_unit_/ { print "-Wl,-u," $1 }')
  fi
  # Older releases of GCC's library can't convert 16-bit floats.
  if [[ $undefined =~ __(trunc|extend)[a-z]*[hb]f[a-z]*2 ]]; then
    find_hip_compiler
    library=$("${hip_compiler[@]}" --offload-arch=gfx90a --rtlib=compiler-rt -print-libgcc-file-name 2>/dev/null)
    [ ! -e "$library" ] || missing+=("$library")
  fi
  # hipcc would add these.
  # shellcheck disable=SC2206
  missing+=($HIPCC_LINK_FLAGS_APPEND)
}

make_program() {
  local missing first runtime=(-lamdhip64 -lstdc++ -lm -lrt -lpthread -ldl)
  find_missing "${link_words[@]}"
  [ "$rocm_root" = /usr ] || runtime+=("-L$rocm_libraries" "-Wl,-rpath,$rocm_libraries")
  # In a group the order of libraries does not matter, as it does not with nvcc.
  run "${host_compiler[@]}" "${first[@]}" "${host_flags[@]}" -Wl,--start-group "${link_words[@]}" "${missing[@]}" \
    "${runtime[@]}" -Wl,--end-group -o "$1"
  [ -z "$runs_program" ] || run "$(readlink -f "$1")" "${program_arguments[@]}"
}

make_device_object() {
  local binaries
  find_binaries "${link_words[@]}"
  link_device_code "$1" || run "${host_compiler[@]}" -c -x c /dev/null -o "$1"
}

make_archive() {
  run rm -f "$1"
  run ar rcs "$1" "${inputs[@]}"
}

wrap_link() {
  local word missing first
  find_rocm
  for word; do add_link_word "$word"; done
  find_missing "${link_words[@]}"
  [ "$rocm_root" = /usr ] || missing+=("-L$rocm_libraries" "-Wl,-rpath,$rocm_libraries")
  # The flags that must come first go before the first other flag, since a launcher may come first.
  local n=1
  while [[ $n -lt ${#link_words[@]} && ${link_words[n]} != -* ]]; do n=$((n + 1)); done
  "${link_words[@]:0:n}" "${first[@]}" "${link_words[@]:n}" "${missing[@]}"
}
