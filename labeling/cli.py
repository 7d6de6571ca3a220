"""The `winnow` command: Django's management commands, under Winnow's own help."""

import ast
import os
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

INTERRUPTED = 130


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["help"], ["-h"], ["--help"]):
        print(_overview())
    elif arguments in (["version"], ["--version"]):
        print(version("wiki-winnow"))
    else:
        try:
            _run(arguments)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)


def _run(arguments: list[str]) -> None:
    # Imported late, so that help answers at once.
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    if arguments[0] != "serve":  # A command speaks to a person, even through a pipe.
        os.environ.setdefault("WINNOW_LOG_FORMAT", "text")
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "labeling.settings"))
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"winnow: cannot start with these settings: {error}")
    execute_from_command_line(["winnow", *arguments])


def _overview() -> str:
    modules = sorted(Path(__file__).parent.glob("management/commands/[a-z]*.py"))
    summaries = (
        f"  {module.stem:<20}{ast.get_docstring(ast.parse(module.read_bytes()))}"
        for module in modules
    )
    return "\n".join(
        ["usage: winnow COMMAND [ARGUMENTS]", "", *summaries, "", "See also: winnow COMMAND --help"]
    )
