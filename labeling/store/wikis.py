"""Finding a wiki's API, and making sure that it is the same wiki as before."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from math import inf
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Count
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.models import Wiki
from labeling.sources.api import queries
from labeling.sources.api.client import TIMEOUT_SECONDS, Client, WikiError
from labeling.sources.sites import Site, wikimedia_host
from labeling.store.budget import SharedBudget

WEB_PATIENCE = 20  # Seconds, where someone is waiting for the reply.
LOOPBACK = {"localhost", "127.0.0.1", "::1"}
IDENTITY = ["site_id", "api_url", "host", "language", "namespaces"]


def known_api(wiki: Wiki) -> str:
    """Where the wiki may be asked unbidden: an address that was given, or with a contact set."""
    return wiki.api_url or (_wikimedia_api(wiki.name) if settings.CONTACT else "")


def open_client(url: str, patience: float = inf) -> Client:
    host = urlsplit(url).hostname or ""
    if not settings.CONTACT and host not in LOOPBACK:
        raise Refusal(
            _("Wikis need a way to reach you. Set WINNOW_CONTACT to your email address or page.")
        )
    budget, timeout = SharedBudget(host, patience), min(patience, TIMEOUT_SECONDS)
    return Client(url, contact=settings.CONTACT or "local", budget=budget, timeout=timeout)


def find_api(address: str, patience: float = inf) -> tuple[str, Site]:
    """From a database name, the API's own address, or that of any page of the wiki."""
    parts = urlsplit(_wikimedia_api(address) or address)
    if parts.scheme not in {"http", "https"} or not parts.hostname:
        raise Refusal(
            _("“%s” is neither a wiki’s address nor a Wikimedia database name.") % address
        )
    folder = (
        parts.path.rpartition("/")[0] if parts.path.endswith(".php") else parts.path.rstrip("/")
    )
    folders = [folder] if parts.path.endswith(".php") else ["/w", folder.partition("/wiki/")[0], ""]
    *earlier, last = (
        f"{parts.scheme}://{parts.netloc}{each}/api.php" for each in dict.fromkeys(folders)
    )
    for url in earlier:
        with suppress(WikiError), closing(open_client(url, patience)) as client:
            return url, queries.site(client)
    with closing(open_client(last, patience)) as client:
        return last, queries.site(client)


@contextmanager
def connect(wiki: Wiki, *, patience: float = inf) -> Iterator[Client]:
    """A client for the wiki, once it has shown that it is the same wiki as before."""
    address = wiki.api_url or _wikimedia_api(wiki.name)
    if not address:
        raise Refusal(_("The address of %s is not known. Give it with --api.") % wiki.name)
    set_address(wiki, *find_api(address, patience))
    with closing(open_client(wiki.api_url, patience)) as client:
        yield client


def set_address(wiki: Wiki, url: str, site: Site) -> None:
    """What `find_api` found, if that is this wiki."""
    expected = wiki.site_id or (wiki.name if wikimedia_host(wiki.name) else site.dbname)
    if site.dbname != expected:
        raise WikiError(
            _("%(url)s is %(theirs)s, but the campaign is on %(ours)s.")
            % {"url": url, "theirs": site.dbname, "ours": expected}
        )
    wiki.api_url = url
    remember(wiki, site)


@contextmanager
def address_on_trial(wiki: Wiki, address: str) -> Iterator[None]:
    """A refusal takes it back, unless items or texts were stored, which are of the wiki there."""
    if not address:
        yield
        return
    row = Wiki.objects.filter(pk=wiki.pk)
    stored = partial(wiki.items.aggregate, Count("pk"), Count("features"))
    identity, before = row.values(*IDENTITY).get(), stored()
    set_address(wiki, *find_api(address))
    try:
        yield
    except Refusal:
        if stored() == before:
            row.update(**identity)
        raise


def remember(wiki: Wiki, site: Site) -> None:
    wiki.site_id = site.dbname[:255] or wiki.site_id
    wiki.host = site.host[:255] or wiki.host
    wiki.language = site.language[:35] or wiki.language
    wiki.namespaces |= {str(key): name for key, name in site.namespaces.items()}
    wiki.save(update_fields=IDENTITY)


def _wikimedia_api(name: str) -> str:
    return f"https://{host}/w/api.php" if (host := wikimedia_host(name)) else ""
