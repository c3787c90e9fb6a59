PYTHON ?= python3
BIN := .venv/bin
APT := apt-get update -qq && apt-get install -y -qq --no-install-recommends
ON_PI := $(shell grep -qs Raspberry /proc/device-tree/model && echo yes)

.PHONY: run demo install test lint browser bundle messages test-debian

run: install
	$(BIN)/companion serve $(ARGS)

demo: install
	$(BIN)/companion demo $(ARGS)

install: .venv/installed

test: .venv/installed-dev browser
	$(BIN)/pytest -n 2 $(ARGS)

# A Pi has Debian's OpenCV and NumPy, which are years older than pip's.
test-debian: .venv-debian/installed
	.venv-debian/bin/python -m pytest -n 2 tests/vision tests/faults/test_camera.py tests/faults/test_camera_sources.py $(ARGS)

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint web

messages: install
	$(BIN)/python -m tools.messages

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

.venv-debian/installed: pyproject.toml
	/usr/bin/python3 -c 'import cv2, ensurepip' 2>/dev/null || { $(APT) python3-opencv python3-venv; }
	bash firmware_config/make-venv.sh .venv-debian --editable .
	.venv-debian/bin/pip install --quiet hypothesis playwright pytest pytest-xdist
	touch $@

node_modules/installed: package.json
	command -v npm >/dev/null || { $(APT) npm; }
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

# The phone page is tested in the system's Chromium, or else in one that Playwright fetches.
browser: .venv/installed-dev
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null \
	|| { [ "$$(id -u)" = 0 ] && $(APT) chromium; } \
	|| $(BIN)/playwright install chromium \
	|| echo "No Chromium could be installed, so the browser tests will be skipped."
