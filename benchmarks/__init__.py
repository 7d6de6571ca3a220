"""The measurements behind docs/figures.md. Importing this sets Django up, in a throwaway home."""

import os
import tempfile

import django
from django.conf import settings

HOME = tempfile.TemporaryDirectory(prefix="winnow-benchmark-")

if not settings.configured:  # A test brings settings of its own.
    os.environ |= {"WINNOW_HOME": HOME.name, "DJANGO_SETTINGS_MODULE": "labeling.settings"}
    django.setup()


class Missing(Exception):
    """A benchmark needs data or a peer that this machine does not have."""
