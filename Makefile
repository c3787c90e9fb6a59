PYTHON ?= python3
BIN := .venv/bin
ON_PI := $(shell grep -qs Raspberry /proc/device-tree/model && echo yes)

.PHONY: run demo install test lint browser bundle

run: install
	$(BIN)/companion serve $(ARGS)

demo: install
	$(BIN)/companion demo $(ARGS)

install: .venv/installed

test: .venv/installed-dev browser
	$(BIN)/pytest -n 2 $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bundle: install
	PYTHON=$(BIN)/python bash firmware_config/make-bundle.sh table-companion.tar.gz

.venv/installed: pyproject.toml
ifeq ($(ON_PI),yes)
	bash firmware_config/make-venv.sh .venv --editable .
else
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
endif
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --requirement tests/requirements.txt
	touch $@

# The phone page is tested in the system's Chromium, or else in one that Playwright fetches.
browser: .venv/installed-dev
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null \
	|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium; } \
	|| $(BIN)/playwright install chromium \
	|| echo "No Chromium could be installed, so the browser tests will be skipped."
