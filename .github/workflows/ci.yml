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
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: Use the runner's Chrome, since Ubuntu's chromium package is only a snap
        run: echo "CHROMIUM=$(command -v google-chrome)" >> "$GITHUB_ENV"
      - run: .ci/run

  launcher:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/setup-python@v5 # For the test. The launcher gets its own.
        with:
          python-version: "3.12"
      - run: python -m pip install pytest psutil tinyhtml5
      - run: python -m pytest --noconftest -o filterwarnings= --installs tests/launcher/test_double_click.py

  container:
    strategy:
      fail-fast: false
      matrix:
        files: ["compose.yaml", "compose.yaml:compose.postgresql.yaml"]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    env:
      COMPOSE_FILE: ${{ matrix.files }}
      DOMAIN: localhost # For which Caddy makes a certificate of its own.
      POSTGRES_PASSWORD: only-for-this-run
    steps:
      - uses: actions/checkout@v4
      - run: docker compose up --detach --build --wait
      - run: docker compose cp caddy:/data/caddy/pki/authorities/local/root.crt .
      - run: curl --fail --cacert root.crt --retry 5 --retry-all-errors https://localhost/about/
      - run: docker compose exec -T site shadowfate pdf --blank shadowfate -o /tmp/blank.pdf
      - run: docker compose exec -T site shadowfate backup /tmp/backup.zip
      - if: failure()
        run: docker compose logs
