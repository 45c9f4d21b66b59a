name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Use the runner's Chrome, since Ubuntu's chromium package is only a snap
        run: echo "CHROMIUM=$(command -v google-chrome)" >> "$GITHUB_ENV"
      - run: .ci/run
