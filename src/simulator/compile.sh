# Compiles one unit for the simulator: its object gets the device's IR in place of GPU code.
# hipshift's nvcc script reads this file, and gives it `run` and the folder `scratch`.
#
#   HIPSHIFT_SIMULATED_GPU    the GPU to compile for
#   HIPSHIFT_SIMULATED_ROOT   the project's root, from which findings spell its files
#   HIPSHIFT_ON_GPU           if set, the object gets code for the real GPU too
#
# shellcheck shell=bash disable=SC2154

# Types tell `verify` how to compare a buffer. AMD's own Clang would write them in a form that only
# it can read.
choose_ir_flags() {
  ir_flags=(-g -fstandalone-debug "-fdebug-prefix-map=$HIPSHIFT_SIMULATED_ROOT=/hipshift-project")
  if run "$@" -### -gno-heterogeneous-dwarf >/dev/null 2>&1; then
    ir_flags+=(-gno-heterogeneous-dwarf)
  fi
}

# The simulator does the link of relocatable device code itself. So such an object gets the handle
# that newer releases of Clang leave to that link, and a symbol by which it is drawn from an archive.
finish_relocatable() {
  {
    nm -u "$1" | awk '$2 ~ /^__hip_gpubin_handle/ { print ".comm " $2 ", 8, 8" }'
    echo ".bss; .globl __hipshift_unit_$2; __hipshift_unit_$2: .byte 0"
  } | as --noexecstack -o "$unit/more.o" &&
    ld -r "$1" "$unit/more.o" -o "$unit/whole.o" && mv "$unit/whole.o" "$1"
}

# Takes the compiler's whole command.
compile_for_simulator() {
  local word previous='' both=() host_only=() is_relocatable=0 ir_flags unit name object
  for word; do
    if [[ $previous =~ ^-(o|M[FTQ])$ || $word =~ ^-(o.*|MM?D|MP|M[FTQ].*)$ ]]; then
      host_only+=("$word")
    elif [[ ! $word =~ ^--(offload-arch|cuda-gpu-arch|amdgpu-target)= ]]; then
      both+=("$word")
    fi
    [ "$previous" != -o ] || object=$word
    [ "$word" != -fgpu-rdc ] || is_relocatable=1
    [ "$word" != -fno-gpu-rdc ] || is_relocatable=0
    previous=$word
  done
  # The two sides name a unit's static variables after this.
  name=$(sha1sum <<<"$PWD $*")
  both+=("--offload-arch=$HIPSHIFT_SIMULATED_GPU" "-cuid=${name%% *}" --no-offload-new-driver)
  unit=$(mktemp -d "$scratch/unit.XXXXXX")
  if [ -n "${HIPSHIFT_ON_GPU:-}" ]; then
    run "${both[@]}" -fno-gpu-rdc --cuda-device-only -w -o "$unit/gpu" || return
  else
    # The simulated GPU has no texture units, like gfx942.
    [[ " $* " == *" -U__HIP_NO_IMAGE_SUPPORT "* ]] || both+=(-D__HIP_NO_IMAGE_SUPPORT=1)
    : >"$unit/gpu"
  fi
  choose_ir_flags "${both[@]}"
  run "${both[@]}" "${ir_flags[@]}" -nogpulib --cuda-device-only -emit-llvm -w -o "$unit/ir" || return
  {
    printf '%-64s' "hipshift-unit-1 $(wc -c <"$unit/ir") $(wc -c <"$unit/gpu") $is_relocatable"
    cat "$unit/ir" "$unit/gpu"
  } >"$unit/code"
  run "${both[@]}" --cuda-host-only -Xclang -fcuda-include-gpubinary -Xclang "$unit/code" "${host_only[@]}" ||
    return
  [ "$is_relocatable" = 0 ] || finish_relocatable "$object" "${name%% *}"
}
