import gc
import os
from importlib import import_module
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from labeling.operations import footprint, scorer
from labeling.web import media_types

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "labeling.settings")

footprint.import_without_extras()
application: WSGIApplication = media_types.screening(get_wsgi_application())
if settings.SCORER_SOCKET:
    application = scorer.relaying(application, settings.SCORER_SOCKET)

# Before the server forks, so that its processes share these pages and no visitor waits for them.
import_module(settings.ROOT_URLCONF)
gc.collect()
gc.freeze()
