"""`Content-Type` and `Accept`, which Django and REST framework trust to be well formed.

Django decodes the query with whatever codec a request names, `hex` included, while it builds the
request. That is before any middleware, so these headers are screened around the application.
"""

import codecs
from collections.abc import Iterable
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.http import HttpRequest
from django.utils.http import parse_header_parameters

CHARSETS = {"utf-8", "ascii", "iso8859-1"}
UNREADABLE = "winnow.unreadable_content_type"


def screening(site: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not _is_readable(environ.get("CONTENT_TYPE", "")):
            environ |= {"CONTENT_TYPE": "", UNREADABLE: True}
        if not _is_readable_list(environ.get("HTTP_ACCEPT", "")):
            del environ["HTTP_ACCEPT"]
        return site(environ, start_response)

    return application


def is_unreadable(request: HttpRequest) -> bool:
    return UNREADABLE in request.META


@lru_cache(maxsize=32)
def _is_readable(media_type: str) -> bool:
    try:
        _kind, parameters = parse_header_parameters(media_type)
        return codecs.lookup(parameters.get("charset", "utf-8")).name in CHARSETS
    except LookupError:  # Django ignores a name that it does not know, such as `binary`.
        return True
    except (TypeError, ValueError):
        return False


@lru_cache(maxsize=32)
def _is_readable_list(media_types: str) -> bool:
    return all(map(_is_readable, media_types.split(",")))
