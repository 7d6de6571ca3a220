import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "labeling.settings")

app = Celery("winnow")
app.config_from_object("django.conf:settings", namespace="CELERY")
