"""Whole addresses of this site, for where there is no request to take the host from."""

from django.conf import settings
from django.urls import reverse

from labeling.support.home import last_address


def link_to(route: str, *arguments: object) -> str:
    site = settings.WINNOW_URL or last_address(settings.WINNOW_HOME)
    return site + reverse(route, args=arguments)
