# uv installs everything from the lock file. If it is missing, it is fetched into .tools/.
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen
# Without cached bytecode, every process compiles its libraries again, which takes seconds.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint messages snapshots benchmarks install

demo: | $(UV)
	$(RUN) --no-dev wolfcast demo $(ARGS)

test: | $(UV)
	$(RUN) pytest -n auto --maxprocesses 4 --dist worksteal -m "not slow" $(ARGS)

lint: | $(UV)
	$(UV) lock --check
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) wolfcast check --fail-level WARNING
	$(RUN) wolfcast makemigrations --check --dry-run

# For contributors, and the only target that needs gettext: the compiled catalogue is committed.
messages: | $(UV)
	$(RUN) wolfcast makemessages --locale zh_Hans --no-location --no-obsolete --no-wrap \
		--ignore tests --ignore docs --ignore benchmarks
	msgfmt --check -o arena/locale/zh_Hans/LC_MESSAGES/django.mo \
		arena/locale/zh_Hans/LC_MESSAGES/django.po

# After adding to the log, the API, a command or the routes. A removal still fails.
snapshots: | $(UV)
	UPDATE_SNAPSHOTS=1 $(RUN) pytest -q tests/compatibility/test_surface.py tests/arena/api/test_schema.py
	$(RUN) python -c 'import json, games.werewolf.rules.log as log; print(json.dumps(log.log_schema(), indent=1))' \
		> docs/game-log.schema.json

benchmarks: | $(UV)
	$(RUN) python -m benchmarks $(ARGS)

install: | $(UV)
	$(UV) sync --frozen

.tools/bin/uv:
	python3 -m pip install --quiet --target .tools uv \
		|| (python3 -m venv --clear .tools && .tools/bin/pip install --quiet uv)
