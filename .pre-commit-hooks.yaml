# The whole tree is named, since a header can break any unit; the result cache keeps that quick.
- id: hipshift
  name: compiles on ROCm
  description: Check with hipcc that CUDA or HIP code compiles on ROCm. Needs hipshift on the PATH.
  entry: hipshift check .
  language: system
  files: '(?i)(\.(cuh?|hip|[ch](c|h|pp|xx|\+\+)?|in[cl]|[it]pp|tcc)|hipshift[^/]*\.(toml|json))$'
  pass_filenames: false
