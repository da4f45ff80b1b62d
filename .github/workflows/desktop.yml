name: Desktop
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 && rustup default 1.95
      - run: cargo install --locked --path . --root package
      - run: package/bin/tweaklab check
      # An archive keeps the program executable, which an artifact alone does not.
      - run: |
          cp LICENSE assets/fonts/OFL.txt package/bin
          tar -czf "tweaklab-$RUNNER_OS.tar.gz" -C package/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: tweaklab-${{ runner.os }}
          path: tweaklab-*.tar.gz
