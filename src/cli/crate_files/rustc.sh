#!/usr/bin/env bash
# Cargo starts the compiler through this script. It changes only the builds of `cargo fuzz`: the fuzzer follows your own
# code, and not pilefuzz or another dependency. That is faster to build and to run.
instrument=-Cpasses=sancov-module
[[ " $* " == *" $instrument "* ]] || exec "$@"

if [[ " $* " == *" --cap-lints "* || ${CARGO_PKG_NAME:-} == pilefuzz ]]; then
  words=()
  for word; do [[ $word == "$instrument" ]] || words+=("$word"); done
  exec "${words[@]}" -Ccodegen-units=16 -Cdebug-assertions=off
fi

# pilefuzz is told how your code compares with constants, and tries numbers that would change the result.
hook=--wrap=__sanitizer_cov_trace
# By default LLVM leaves out the last comparison in a loop.
exec "$@" -Cllvm-args=-sanitizer-coverage-prune-blocks=0 \
  "-Clink-arg=-Wl,${hook}_const_cmp2,${hook}_const_cmp4,${hook}_const_cmp8,${hook}_switch"
