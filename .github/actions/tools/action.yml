name: Tools
description: Rust, micromamba, and the builds that .ci/tools keeps
runs:
  using: composite
  steps:
    - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      shell: bash
    - uses: mamba-org/setup-micromamba@v2
    - uses: actions/cache@v4
      with:
        path: ~/.cache/tweaklab-ci
        key: ${{ github.job }}-${{ hashFiles('Cargo.lock') }}
