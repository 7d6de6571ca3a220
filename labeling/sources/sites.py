"""Which wiki something comes from."""

import re
from dataclasses import dataclass

PROJECTS = "wiktionary|wikibooks|wikinews|wikiquote|wikisource|wikiversity|wikivoyage"
LANGUAGE = r"[a-z]{2,3}(?:[_-][a-z]+)*|simple"
SPECIAL_HOSTS = {
    "commonswiki": "commons.wikimedia.org",
    "mediawikiwiki": "www.mediawiki.org",
    "metawiki": "meta.wikimedia.org",
    "specieswiki": "species.wikimedia.org",
    "wikidatawiki": "www.wikidata.org",
    "be_x_oldwiki": "be-tarask.wikipedia.org",
}


@dataclass(frozen=True, slots=True)
class Site:
    dbname: str
    host: str
    language: str
    namespaces: dict[int, str]

    @property
    def wiki_name(self) -> str:
        """Dumps before schema 0.9 have no database name, but a Wikimedia host spells it out."""
        return self.dbname or wikimedia_name(self.host) or self.host


def wikimedia_host(name: str) -> str | None:
    if name in SPECIAL_HOSTS or not (parts := re.fullmatch(f"({LANGUAGE})(wiki|{PROJECTS})", name)):
        return SPECIAL_HOSTS.get(name)
    return f"{parts[1].replace('_', '-')}.{'wikipedia' if parts[2] == 'wiki' else parts[2]}.org"


def wikimedia_name(host: str) -> str | None:
    special = next((name for name, known in SPECIAL_HOSTS.items() if known == host), None)
    if special or not (parts := re.fullmatch(rf"({LANGUAGE})\.(wikipedia|{PROJECTS})\.org", host)):
        return special
    return parts[1].replace("-", "_") + parts[2].replace("wikipedia", "wiki")
