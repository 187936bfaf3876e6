#!/usr/bin/env bash
# Builds each fuzz target into $OUT, with its seed corpus. Run it from the root of the checkout.
set -eu
: "${OUT:?set OUT to the folder for the targets}"
mkdir -p "$OUT"

# The image has nightly Rust and asks for the address sanitizer. Anywhere else, stable Rust does without.
sanitizer=none
[[ ${SANITIZER:-} != address ]] || sanitizer=address
built=$(fuzz/build "$sanitizer")

for source in fuzz/fuzz_targets/*.rs; do
  target=$(basename "$source" .rs)
  seeds=corpus
  [[ ! -d corpus/${target//_/-} ]] || seeds=corpus/${target//_/-}
  [[ ! -d fuzz/seeds/$target ]] || seeds=fuzz/seeds/$target
  cp "$built/$target" "$OUT/"
  python3 -m zipfile -c "$OUT/${target}_seed_corpus.zip" "$seeds"/*
done
