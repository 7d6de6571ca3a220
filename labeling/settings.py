"""Settings, all from the environment. docs/settings.md describes each variable."""

import re
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from labeling.support.home import kept_secret_key

env = environ.Env()


def _number(name: str, default: int) -> float:
    text = env.str(name, "") or str(default)
    if not re.fullmatch(r"\d{1,8}(\.\d+)?", text):
        raise ImproperlyConfigured(f"{name} must be a number.")
    return float(text)


WINNOW_HOME = Path(env.str("WINNOW_HOME", "") or platformdirs.user_data_dir("winnow"))
WINNOW_HOME = WINNOW_HOME.expanduser().resolve()
WINNOW_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

WINNOW_URL = env.str("WINNOW_URL", "").rstrip("/")
_public = urlsplit(WINNOW_URL)
if WINNOW_URL and (_public.scheme not in {"http", "https"} or not _public.hostname or _public.path):
    raise ImproperlyConfigured("WINNOW_URL must look like https://winnow.example.org.")

LEASE_TIME = timedelta(seconds=_number("WINNOW_LEASE_SECONDS", 15 * 60))
ROUND_DELAY = timedelta(seconds=_number("WINNOW_ROUND_DELAY_SECONDS", 3))

CONTACT = " ".join(env.str("WINNOW_CONTACT", "").split())
REQUESTS_PER_MINUTE = _number("WINNOW_REQUESTS_PER_MINUTE", 200)
PLUGIN_STRATEGIES = dict(
    pair.partition("=")[::2] for pair in env.list("WINNOW_STRATEGIES", default=[])
)
if not all(PLUGIN_STRATEGIES.values()):
    raise ImproperlyConfigured("WINNOW_STRATEGIES must look like name=module.function,...")

OAUTH_CLIENT_ID = env.str("WINNOW_OAUTH_CLIENT_ID", "")
OAUTH_SECRET = env.str("WINNOW_OAUTH_SECRET", "")
OAUTH_URL = env.str("WINNOW_OAUTH_URL", "").rstrip("/") or "https://meta.wikimedia.org/w/rest.php"
if bool(OAUTH_CLIENT_ID) != bool(OAUTH_SECRET):
    raise ImproperlyConfigured("Set both WINNOW_OAUTH_CLIENT_ID and WINNOW_OAUTH_SECRET.")
if not re.match(r"https://[^/]|http://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?/", OAUTH_URL):
    raise ImproperlyConfigured("WINNOW_OAUTH_URL must look like https://example.org/w/rest.php.")

DEBUG = env.bool("WINNOW_DEBUG", False)
SECRET_KEY = env.str("WINNOW_SECRET_KEY", "") or kept_secret_key(WINNOW_HOME)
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
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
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

if _database_url := env.str("DATABASE_URL", ""):
    if not _database_url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql:// or sqlite://.")
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": WINNOW_HOME / "winnow.sqlite3"}
    }
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # SQLite has no row locks. Taking its one write lock at BEGIN stands in for them.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 25,
        "init_command": "PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {})["prepare_threshold"] = 0  # See prepared.py.
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = env.str("BROKER_URL", "")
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
CELERY_TASK_DEFAULT_QUEUE = env.str("WINNOW_QUEUE", "winnow")
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_IMPORTS = ["labeling.jobs"]
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # The default one keeps its state in a pickle.
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in [("sweep", 10), ("check_hidden", 300)]
}
# Long jobs have a queue and workers of their own, so that rounds never wait behind them.
IMPORT_QUEUE = f"{CELERY_TASK_DEFAULT_QUEUE}-imports"
CELERY_TASK_ROUTES = {
    task: {"queue": IMPORT_QUEUE}
    for task in ("import", "part", "compare", "contest", "check_hidden")
}

AUTH_USER_MODEL = "labeling.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
ACCOUNT_USER_MODEL_EMAIL_FIELD = None
SOCIALACCOUNT_ADAPTER = "labeling.web.oauth.Adapter"
SOCIALACCOUNT_REQUESTS_TIMEOUT = 15
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "labeling.web.sessions"
SESSION_COOKIE_NAME = "winnow_session"
SESSION_COOKIE_AGE = int(timedelta(days=90).total_seconds())
CSRF_COOKIE_NAME = "winnow_csrf"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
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
    "DEFAULT_THROTTLE_RATES": {"anon": "600/minute"},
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

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Warnings about requests quote the path, and the path of a link is its secret.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
