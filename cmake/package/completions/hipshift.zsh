#compdef hipshift
# Completion for zsh. The words come from the program's own help.
if (( CURRENT == 2 )); then
  compadd -- --help --version $($words[1] --help | sed -n 's/^  \([a-z][a-z.-]*\).*/\1/p')
elif [[ $PREFIX == -* ]]; then
  compadd -- $($words[1] $words[2] --help 2>/dev/null | sed -n 's/^  \(-[^ ]*\).*/\1/p' | tr , ' ')
else
  _files
fi
