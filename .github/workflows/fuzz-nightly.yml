name: Fuzz each night
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions: read-all
jobs:
  nightly:
    runs-on: ubuntu-latest
    strategy:
      max-parallel: 1
      matrix:
        # The batch grows the shared corpus, and pruning then keeps it small.
        include: [{mode: batch, seconds: 3600}, {mode: prune, seconds: 600}]
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: rust
          sanitizer: address
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: ${{ matrix.mode }}
          fuzz-seconds: ${{ matrix.seconds }}
          parallel-fuzzing: true
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
