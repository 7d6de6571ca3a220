"""A wiki too large to build for real: one edit every few seconds, each a function of its id."""

from datetime import UTC, datetime
from hashlib import sha1
from math import ceil

START = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
PAGE_EDITS = 10  # Of each page's, the eighth is vandalism and the ninth reverts it.


class FakeWiki:
    def __init__(self, count, seconds_apart=10):
        self.count, self.gap, self.requests = count, seconds_apart, []

    def __call__(self, asked):
        self.requests.append(asked)
        if asked.get("meta") == "siteinfo":
            general = {"wikiid": "bigwiki", "server": "http://127.0.0.1", "lang": "en"}
            return {"query": {"general": general, "namespaces": {"0": {"name": ""}}}}
        if asked.get("list") == "users":
            account = {
                "userid": 1,
                "editcount": 9,
                "groups": [],
                "registration": "2020-01-01T00:00:00Z",
            }
            return {
                "query": {"users": [{"name": n, **account} for n in asked["ususers"].split("|")]}
            }
        if asked.get("list") == "allrevisions":
            return self.listing(asked)
        ids = [int(each) for each in asked["revids"].split("|")]
        assert len(ids) <= 50
        return {"query": {"pages": [self.page(pk, "content" in asked["rvprop"]) for pk in ids]}}

    def listing(self, asked):
        ends = (
            datetime.fromisoformat(asked[name]).timestamp() - START
            for name in ("arvstart", "arvend")
        )
        low, high = sorted(int(end) for end in ends)
        ids = range(
            max(1, ceil(low / self.gap)), min(self.count, ceil((high + 1) / self.gap) - 1) + 1
        )
        ids = ids[:: 1 if asked["arvdir"] == "newer" else -1][int(asked.get("arvcontinue", 0)) :]
        limit = int(asked["arvlimit"].replace("max", "500"))
        reply = {"query": {"allrevisions": [self.page(pk, False) for pk in ids[:limit]]}}
        more = {"continue": {"arvcontinue": int(asked.get("arvcontinue", 0)) + limit}}
        return reply | (more if len(ids) > limit else {})

    def page(self, rev_id, with_text):
        page, turn = divmod(rev_id - 1, PAGE_EDITS)
        text = f"Page {page}, version {min(turn, 6) if turn < 9 else 9}." + " POOP" * (turn == 7)
        revision = {
            "revid": rev_id,
            "parentid": rev_id - 1 if turn else 0,
            "timestamp": datetime.fromtimestamp(START + rev_id * self.gap, UTC).isoformat(),
            "comment": "",
            "size": len(text),
            "sha1": sha1(text.encode()).hexdigest(),
            "tags": ["mw-reverted"] * (turn == 7),
            **(
                {"user": f"~2026-{page}-1", "temp": True}
                if turn == 7
                else {"user": f"User {rev_id % 5000}"}
            ),
            **({"slots": {"main": {"content": text}}} if with_text else {}),
        }
        return {"pageid": page + 1, "ns": 0, "title": f"Page {page}", "revisions": [revision]}
