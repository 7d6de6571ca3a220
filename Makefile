PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile
# On every core, and without the libraries' own tests, this is quicker than pip's compiling.
COMPILE := $(BIN)/python -m compileall -qq -j0 -x /tests/
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal
LOCALES ?= ar de es fr
# Django has to be told where the strings of templates/ go, since that folder is in no app.
GETTEXT := $(BIN)/python -c 'from django.conf import settings; from django.core import management; \
	settings.configure(LOCALE_PATHS=["$(CURDIR)/labeling/locale"]); \
	management.execute_from_command_line()'

.PHONY: demo test test-slow figures lint lock messages

demo: .venv/installed
	@exec $(BIN)/winnow demo $(SOURCE) $(if $(PORT),--port $(PORT)) $(OPTIONS)

# Many tests start Winnow afresh, which is far quicker from bytecode.
test: .venv/installed-dev
	@$(COMPILE) labeling learner
	$(PYTEST) -m "not slow" $(OPTIONS)

test-slow: .venv/installed-dev
	$(PYTEST) -m slow $(OPTIONS)

figures: .venv/installed-dev
	$(BIN)/python -m benchmarks $(OPTIONS)

# mypy loads the settings, which would otherwise make a data folder in the user's home.
lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	WINNOW_HOME=.venv/home $(BIN)/mypy
	$(BIN)/lint-imports

# Needs GNU gettext. Run it again after translating: the compiled catalogues are committed too.
messages: .venv/installed
	$(GETTEXT) makemessages $(LOCALES:%=--locale %) --no-location --no-obsolete \
		--ignore .venv --ignore tests --ignore benchmarks --ignore labeling/management
	sed -i.bak '/^"POT-Creation-Date:/d' $(LOCALES:%=labeling/locale/%/LC_MESSAGES/django.po)
	rm $(LOCALES:%=labeling/locale/%/LC_MESSAGES/django.po.bak)
	$(GETTEXT) compilemessages $(LOCALES:%=--locale %) --ignore .venv

# Needs uv.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-annotate --no-header \
		pyproject.toml -o requirements/base.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-annotate --no-header \
		--group dev -c requirements/base.txt -o requirements/dev.txt

.venv/installed: pyproject.toml requirements/base.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Winnow needs Python 3.11 or later: make PYTHON=python3.11")'
	@echo "Installing Winnow into .venv. This takes a minute or two, once." >&2
	@$(PYTHON) -m venv .venv
	@$(INSTALL) -r requirements/base.txt
	@$(INSTALL) --editable .
	@$(COMPILE) .venv/lib labeling learner || true
	@touch $@

.venv/installed-dev: .venv/installed requirements/dev.txt
	@$(INSTALL) -r requirements/dev.txt
	@$(COMPILE) .venv/lib || true
	@touch $@
