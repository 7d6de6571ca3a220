"""Pages and raw data, from rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import cast

from labeling.intake import rendering
from labeling.intake.page_rows import ListedPage, page_in
from labeling.intake.waiting import Connect, fetch_in_batches
from labeling.kinds import page as page_kind
from labeling.models import Campaign, Item, ItemText, Kind, Page
from labeling.sources.entries import Exclusion
from labeling.sources.files import Row
from labeling.store import hiding, items, wikis
from labeling.store.features import set_features, stored_features
from labeling.support.database import insert_rows
from labeling.support.locks import turn_to_write
from labeling.support.progress import Progress
from learner.features.packing import Features

FETCHED_AT_ONCE = 20  # Each takes a request of its own.


def read(row: Row, campaign: Campaign) -> ListedPage:
    return page_in(row, campaign)


def store(campaign: Campaign, batch: Sequence[ListedPage]) -> None:
    whole = {each.key: each for each in batch if each.view in rendering.NEED_NO_WIKI}
    known = items.look_up(campaign.wiki, whole, Kind.PAGE)
    new = [each for key, each in whole.items() if not (key in known and known[key].has_text)]
    features = stored_features(campaign)
    built = [
        _with_text(item, rendering.from_row(campaign.wiki, item.page), features)
        for item in map(_unsaved, new)
    ]
    with turn_to_write(campaign.wiki):
        reserved = reserve(campaign, new)
        for item in built:
            item.pk = item.text.item_id = reserved[item.key].pk
        _save(built)


def reserve(campaign: Campaign, batch: Sequence[ListedPage]) -> dict[str, items.Stored]:
    wiki, listed = campaign.wiki, {each.key: each for each in batch}
    found = items.reserve(wiki, listed, Kind.PAGE)
    new = {key: listed[key] for key, item in found.items() if item.is_new}
    rev_ids = {key: each.rev_id for key, each in new.items()}
    found = items.erase_if_hidden(wiki, found, rev_ids, Kind.PAGE)
    rows = []
    for key, each in new.items():
        will_ask = not (found[key].is_erased or each.view in rendering.NEED_NO_WIKI)
        rows.append((found[key].pk, each.view, each.rev_id, each.content if will_ask else None))
    insert_rows(Page, ["item_id", "view", "rev_id", "request"], rows)
    return found


def fetch_waiting(campaign: Campaign, progress: Progress) -> Counter[Exclusion | None]:
    def fetch(batch: list[Item], connect: Connect) -> list[Exclusion | None]:
        texts = list(rendering.from_wiki(wiki, connect(), [item.page for item in batch]))
        built, hidden = [], []
        for item, text in zip(batch, texts, strict=True):
            if isinstance(text, ItemText):
                built.append(_with_text(item, text, features))
            elif text == Exclusion.HIDDEN:
                hidden.append(item.pk)
        with turn_to_write(wiki):
            _save(built)
            hiding.erase(Item.objects.filter(pk__in=hidden))
        return [text if isinstance(text, Exclusion) else None for text in texts]

    wiki, features = campaign.wiki, stored_features(campaign)
    return fetch_in_batches(campaign, fetch, FETCHED_AT_ONCE, progress, "item__page")


def measure(
    campaign: Campaign, batch: Sequence[ListedPage], features: Features
) -> list[bytes | Exclusion]:
    def extract(item: Item, text: ItemText | Exclusion) -> bytes | Exclusion:
        if isinstance(text, Exclusion):
            return text
        return cast(bytes, _with_text(item, text, features).features)

    wiki, listed = campaign.wiki, {each.key: each for each in batch}
    found: dict[str, bytes | Exclusion] = {}
    for item in page_kind.loaded(items.stored_items(wiki, listed, Kind.PAGE)).iterator():
        if item.erased_at or item.features:
            found[item.key] = extract(item, Exclusion.HIDDEN if item.erased_at else item.text)
    lacking = []
    for item in (_unsaved(each) for key, each in listed.items() if key not in found):
        if item.page.view in rendering.NEED_NO_WIKI:
            found[item.key] = extract(item, rendering.from_row(wiki, item.page))
        else:
            lacking.append(item)
    if lacking and wikis.known_api(wiki):
        with wikis.connect(wiki) as client:
            texts = rendering.from_wiki(wiki, client, [item.page for item in lacking])
            for item, text in zip(lacking, texts, strict=True):
                found[item.key] = extract(item, text)
    return [found.get(each.key, Exclusion.NO_TEXT) for each in batch]


def _unsaved(listed: ListedPage) -> Item:
    item = Item(kind=Kind.PAGE, key=listed.key)
    item.page = Page(view=listed.view, rev_id=listed.rev_id, request=listed.content)
    return item


def _with_text(item: Item, text: ItemText, features: Features) -> Item:
    item.text = text
    set_features(item, features)
    return item


def _save(built: Iterable[Item]) -> None:
    """Skips those that were filled or erased meanwhile. The caller holds the wiki's lock."""
    by_id = {item.pk: item for item in built}
    bare = Item.objects.filter(pk__among=list(by_id), features=None, erased_at=None)
    items.fill([by_id[pk] for pk in bare.values_list("pk", flat=True)])
