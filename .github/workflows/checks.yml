name: Checks
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/tools
      - run: .ci/run
        env:
          # Ubuntu's chromium is a snap, and the runner has Chrome already.
          CHROMIUM: /usr/bin/google-chrome
