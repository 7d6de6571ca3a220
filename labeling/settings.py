"""Settings, all from the environment. docs/settings.md describes each variable."""

import sys
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from labeling.operations.environment import Environment
from labeling.support.home import kept_secret_key

env = Environment()

WINNOW_HOME = Path(env.text("WINNOW_HOME") or platformdirs.user_data_dir("winnow"))
WINNOW_HOME = WINNOW_HOME.expanduser().resolve()
WINNOW_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

WINNOW_URL = env.url("WINNOW_URL", r"https?://[^/:][^/]*$", "https://winnow.example.org")
_public = urlsplit(WINNOW_URL)
WEB_CONCURRENCY = env.count("WEB_CONCURRENCY", 2)
SCORER_SOCKET = env.text("WINNOW_SCORER_SOCKET")

LEASE_TIME = timedelta(seconds=env.number("WINNOW_LEASE_SECONDS", 15 * 60))
ROUND_DELAY = timedelta(seconds=env.number("WINNOW_ROUND_DELAY_SECONDS", 3))

CONTACT = " ".join(env.text("WINNOW_CONTACT").split())
REQUESTS_PER_MINUTE = env.positive("WINNOW_REQUESTS_PER_MINUTE", 200)
PLUGIN_STRATEGIES = env.pairs("WINNOW_STRATEGIES", "name=module.function,other=module.function")

OAUTH_CLIENT_ID = env.text("WINNOW_OAUTH_CLIENT_ID")
OAUTH_SECRET = env.secret("WINNOW_OAUTH_SECRET")
if bool(OAUTH_CLIENT_ID) != bool(OAUTH_SECRET):
    raise ImproperlyConfigured("Set both WINNOW_OAUTH_CLIENT_ID and WINNOW_OAUTH_SECRET.")
_META = "https://meta.wikimedia.org/w/rest.php"
_PRIVATE_ROUTE = r"https://[^/]|http://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?/"
OAUTH_URL = env.url("WINNOW_OAUTH_URL", _PRIVATE_ROUTE, _META) or _META

DEBUG = env.flag("WINNOW_DEBUG")
SECRET_KEY = env.key("WINNOW_SECRET_KEY") or kept_secret_key(WINNOW_HOME)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _public.hostname:
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [WINNOW_URL]

INSTALLED_APPS = [
    "labeling",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth.account",
    "allauth.socialaccount",
    "django_htmx",
    "drf_spectacular",
]
MIDDLEWARE = [
    "labeling.web.front.middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "labeling.web.limits.LimitsMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "labeling.web.emptying.EmptyingMiddleware",
]
ROOT_URLCONF = "labeling.urls"

# Templates and static files lie beside the package in a checkout, and inside it in a wheel.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True

_own_file = {"ENGINE": "django.db.backends.sqlite3", "NAME": WINNOW_HOME / "winnow.sqlite3"}
DATABASES: dict[str, dict[str, Any]] = {"default": env.database("DATABASE_URL") or _own_file}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # SQLite has no row locks. Taking its one write lock at BEGIN stands in for them.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 25,
        "init_command": "PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON",
    }
else:
    # PgBouncer in transaction mode loses prepared statements, as it does cursors.
    _is_pooled = DATABASES["default"].get("DISABLE_SERVER_SIDE_CURSORS")
    DATABASES["default"]["OPTIONS"] = {
        "prepare_threshold": None if _is_pooled else 0,  # See prepared.py.
        # A server that has vanished costs a request seconds, where TCP would wait for minutes.
        "connect_timeout": 3,
        "tcp_user_timeout": 15_000,
        "keepalives_idle": 5,
        "keepalives_interval": 5,
    } | DATABASES["default"].get("OPTIONS", {})
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = env.url(
    "BROKER_URL",
    r"(rediss?|redis\+socket|sentinel|(py)?amqps?|sqs)://",
    "redis://host:6379/0",
    is_secret=True,
)
if CELERY_BROKER_URL:
    # A silent broker must not hold up the volunteer whose label asks for a round.
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object] = {
        "socket_connect_timeout": 1,
        "socket_timeout": 5,
        "max_retries": 0,
    }
else:
    (WINNOW_HOME / "broker").mkdir(exist_ok=True)
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "labeling.support.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = dict.fromkeys(
        ["data_folder_in", "data_folder_out", "control_folder"], str(WINNOW_HOME / "broker")
    ) | {"polling_interval": 0.2}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = env.text("WINNOW_QUEUE", "winnow")
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_IMPORTS = ["labeling.jobs", "labeling.operations.signals"]
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # The default one keeps its state in a pickle.
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in [("sweep", 10), ("check_hidden", 300), ("prune", 3600)]
}
# Long jobs have a queue and workers of their own, so that rounds never wait behind them.
IMPORT_QUEUE = f"{CELERY_TASK_DEFAULT_QUEUE}-imports"
CELERY_TASK_ROUTES = {
    task: {"queue": IMPORT_QUEUE}
    for task in ("import", "part", "compare", "contest", "chore", "check_hidden", "prune")
}

AUTH_USER_MODEL = "labeling.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
ACCOUNT_USER_MODEL_EMAIL_FIELD = None
SOCIALACCOUNT_ADAPTER = "labeling.web.oauth_provider.Adapter"
SOCIALACCOUNT_REQUESTS_TIMEOUT = 15
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "labeling.web.sessions"
SESSION_COOKIE_NAME = "winnow_session"
SESSION_COOKIE_AGE = int(timedelta(days=90).total_seconds())
CSRF_COOKIE_NAME = "winnow_csrf"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _public.scheme == "https"
_hsts_seconds = int(env.number("WINNOW_HSTS_SECONDS", 30 * 24 * 3600))
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = _public.netloc
    SECURE_HSTS_SECONDS = _hsts_seconds
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "labeling.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("ar", "العربية"),
]
LANGUAGE_COOKIE_NAME = "winnow_language"
LANGUAGE_COOKIE_AGE = int(timedelta(days=365).total_seconds())
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

_on_terminal = bool(sys.stderr and sys.stderr.isatty())
LOG_FORMAT = env.choice("WINNOW_LOG_FORMAT", ["json", "text"], "text" if _on_terminal else "json")
_log_level = env.choice(
    "WINNOW_LOG_LEVEL", ["debug", "info", "warning", "error"], "warning" if _on_terminal else "info"
)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"discretion": {"()": "labeling.operations.logs.Discretion"}},
    "formatters": {
        "json": {"()": "labeling.operations.logs.json_lines"},
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": LOG_FORMAT,
            "filters": [] if DEBUG else ["discretion"],
            "level": _log_level.upper(),
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},  # It warns of every 404.
        "gunicorn.http": {"level": "ERROR"},  # It warns of every HEAD.
        "gunicorn.error": {"handlers": [], "propagate": True},
        "labeling.operations": {"level": "DEBUG"},
    },
}

WARNINGS = env.warnings()
