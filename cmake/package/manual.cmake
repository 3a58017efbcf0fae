# Writes the man page `page` from the help of `program`, so that the two can't disagree.
function(help_of result)
  execute_process(COMMAND "${program}" ${ARGN} --help OUTPUT_VARIABLE text ERROR_VARIABLE text
    COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
  string(STRIP "${text}" text)
  set(${result} ".nf\n${text}\n.fi\n" PARENT_SCOPE)
endfunction()

help_of(overview)
file(WRITE "${page}" ".TH HIPSHIFT 1 \"\" \"hipshift ${version}\" \"User Commands\"
.SH NAME
hipshift \\- translate CUDA to HIP, and check that it compiles on ROCm
.SH SYNOPSIS
.B hipshift translate
.I DIR
.B \\-o
.I OUT
.B \\-\\-check
.SH DESCRIPTION
${overview}.SH COMMANDS
")
string(REGEX MATCHALL "\n  [a-z][a-z\\\\.-]*" commands "${overview}")
foreach(command IN LISTS commands)
  string(REGEX REPLACE "[\n \\\\]" "" command "${command}")
  help_of(text ${command})
  file(APPEND "${page}" ".SS ${command}\n${text}")
endforeach()
file(APPEND "${page}" ".SH SEE ALSO
The manual is in share/doc/hipshift, below the prefix that hipshift is installed in.
")
