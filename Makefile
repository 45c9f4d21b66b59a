PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test test-all test-slow test-postgresql test-installs test-browsers lint lint-deployment format lock bench

# Pass options with ARGS, as in: make run ARGS="--port 9000"
run: $(VENV)/.installed
	$(BIN)/shadowfate serve $(ARGS)

# A file's tests stay in one process, which builds their shared fixtures once. ARGS=-n0 uses one core.
PYTEST := $(BIN)/python -m pytest -n auto --dist loadfile

test: $(VENV)/.dev-installed
	$(PYTEST) -m "not slow" $(ARGS)

test-all: test test-slow test-postgresql test-installs test-browsers

# The long tours, races and property tests.
test-slow: $(VENV)/.dev-installed
	$(PYTEST) -m slow $(ARGS)

# The tests that use the database, on a throwaway server.
test-postgresql: $(VENV)/.dev-installed
	.ci/with-postgresql $(PYTEST) $(ARGS)

# Installs the wheel, the last commit by its git URL, the launcher's environment, and the
# Dockerfile's steps behind Caddy, each from nothing.
test-installs: $(VENV)/.dev-installed
	$(PYTEST) --dist load --installs tests/shadowfate_site/commands tests/launcher $(ARGS)

# One journey in WebKit and one in Firefox. The other targets use Chromium.
test-browsers: $(VENV)/.dev-installed
	$(PYTEST) -n0 --other-browsers tests/other_browsers $(ARGS)

lint: $(VENV)/.dev-installed node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	npm run --silent lint

# Needs shellcheck, actionlint, docker-compose and caddy. `.ci/run` installs them.
lint-deployment: node_modules/.installed
	shellcheck start-linux.sh start-macos.command launcher/start.sh .ci/run .ci/with-postgresql
	actionlint
	npm run --silent lint:dockerfile
	DOMAIN=fate.example.org docker-compose config --quiet
	DOMAIN=fate.example.org POSTGRES_PASSWORD=x docker-compose -f compose.yaml -f compose.postgresql.yaml config --quiet
	caddy fmt Caddyfile >/dev/null

format: $(VENV)/.dev-installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# About half an hour, on an otherwise idle machine. The last two need Chromium.
# One that misses a target does not stop the rest.
bench: $(VENV)/.dev-installed
	status=0; for name in site generating moving painting printing; do \
	  $(BIN)/python -m benchmarks.$$name || status=1; done; exit $$status

# Needs uv.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(LOCK) pyproject.toml -o requirements.txt
	$(LOCK) pyproject.toml --extra dev --extra postgresql -c requirements.txt -o requirements-dev.txt

$(VENV)/.installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ShadowFate needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -r requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	@touch $@

$(VENV)/.dev-installed: $(VENV)/.installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@

node_modules/.installed: package.json package-lock.json
	npm ci --silent
	@touch $@
