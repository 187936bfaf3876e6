name: Slow tests
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  slow:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: .ci/slow
      - run: .ci/kattis all
      - run: .ci/own-crate world_ender endless batch interactive manual coverage
