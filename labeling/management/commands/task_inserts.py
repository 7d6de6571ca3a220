"""Wiki Labels' name for import_tasks."""

from labeling.management.commands import import_tasks


class Command(import_tasks.Command):
    pass
