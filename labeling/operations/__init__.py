"""Running a site: its settings, logs, health, schema and backups."""
