"""Finding stored messages by the ids that their files gave them, which no index holds."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet

from labeling.kinds import message
from labeling.models import Campaign, Kind, Task

Identity = tuple[str, int | None, int]  # The id, the revision and the part.
Index = dict[Identity, set[str]]  # Items' keys.


def stored_keys(campaign: Campaign, wanted: Identity, *, anywhere: bool) -> Collection[str]:
    """The campaign's own come first. Its instance remembers them all, to spare a query a row."""
    remembered = vars(campaign)
    if "_message_ids" not in remembered:
        others = campaign.wiki.campaigns.usable().filter(kind=Kind.MESSAGE).exclude(pk=campaign.pk)
        pools = campaign.tasks.all(), Task.objects.filter(campaign__in=others)
        remembered["_message_ids"] = list(map(_index, pools))
    own, elsewhere = (index.get(wanted, ()) for index in remembered["_message_ids"])
    return own or (elsewhere if anywhere else ())


def _index(tasks: QuerySet[Task]) -> Index:
    """As exports name them, and without those whose key follows from their revision."""
    tasks = tasks.filter(Q(item__message__rev_id=None) | Q(item__key__contains=":"))
    index: Index = defaultdict(set)
    for row in tasks.values(*message.EXPORT_COLUMNS).iterator():
        named = message.export_fields(row)
        identity = str(named.get("id", "")), named.get("rev_id"), named.get(message.PART, 0)
        index[identity].add(row["item__key"])
    return index
