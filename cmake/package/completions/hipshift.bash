# shellcheck shell=bash
# Completion for bash. The words come from the program's own help; with none, bash offers files.
_hipshift() {
  local program=$1 word=$2 previous=$3 words=
  if [ "$COMP_CWORD" -eq 1 ]; then
    words="--help --version $("$program" --help | sed -n 's/^  \([a-z][a-z.-]*\).*/\1/p')"
  elif [[ $word == -* ]]; then
    words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n 's/^  \(-[^ ]*\).*/\1/p' | tr , ' ')
  elif [[ $previous == --[a-z]* ]]; then
    words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      grep -F -- "  $previous " | sed -n 's/[^{]*{\([^}]*\)}.*/\1/p' | tr , ' ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _hipshift hipshift
