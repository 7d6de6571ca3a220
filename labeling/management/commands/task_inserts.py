"""Wiki Labels' name for import_tasks."""

from labeling.management.commands import import_tasks
from labeling.management.compatibility import AcceptsConfig


class Command(AcceptsConfig, import_tasks.Command):
    pass
