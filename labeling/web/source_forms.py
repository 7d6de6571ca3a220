"""Where a pool's edits come from, and the rules that choose among them."""

import re
from datetime import UTC, datetime, time
from typing import Any, Self

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from labeling.campaigns import lifecycle
from labeling.imports.uploads import CONTENTS, UploadForm
from labeling.models import Campaign, Job, Kind, User
from labeling.sources.sampling import PoolRules
from labeling.store import wikis

MAX_SIZE = 1_000_000
BASIC = ("size", "since", "until")
ADVANCED = ("reverted_share", "namespaces", "skips_bots", "trusted_groups", "trusted_edits")
SAMPLED_KINDS = {Kind.EDIT, Kind.MESSAGE, Kind.NEWCOMER}
FEW = 2000  # Other kinds cost a live wiki more requests than edits do.
FOR_ANY_KIND = {
    "tasks": _("A list of items to judge"),
    "labels": _("Items that people have labelled"),
}


def _date(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,،]+", text)


class SourceForm(UploadForm):
    """A rule that is left empty keeps its default."""

    file = forms.FileField(
        label=_("File"),
        max_length=100,
        required=False,
        help_text=_(
            "It may be compressed. A list may be revision ids, diff links, CSV, JSON Lines "
            "or xlsx, with labels in columns named after the questions."
        ),
    )
    size = forms.IntegerField(
        label=_("Edits, roughly"),
        required=False,
        initial=PoolRules.size,
        min_value=1,
        max_value=MAX_SIZE,
    )
    since = _date(_("From (optional)"))
    until = _date(_("Until (optional)"))
    reverted_share = forms.IntegerField(
        label=_("Share of reverted edits, in percent"),
        help_text=_("Damage is rare, so the pool takes extra. The figures correct for it."),
        required=False,
        initial=round(100 * PoolRules.reverted_share),
        min_value=1,
        max_value=100,
    )
    namespaces = forms.CharField(
        label=_("Namespaces"),
        help_text=_("Numbers, separated by commas. Articles are 0."),
        required=False,
        initial="0",
        max_length=200,
    )
    skips_bots = forms.BooleanField(label=_("Leave out bots"), required=False)
    trusted_groups = forms.CharField(
        label=_("Leave out editors in these groups"),
        help_text=_("Such as sysop, rollbacker. Their reverted edits stay in."),
        required=False,
        max_length=500,
    )
    trusted_edits = forms.IntegerField(
        label=_("Leave out editors with more edits than"),
        required=False,
        min_value=0,
        max_value=10**9,
    )

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.campaign, self.is_of_edits = campaign, campaign.kind == Kind.EDIT
        self.is_sampled = campaign.kind in SAMPLED_KINDS
        self.is_live = self.is_sampled and bool(wikis.known_api(campaign.wiki))
        choices = [("wiki", _("The live wiki")), *CONTENTS] if self.is_live else CONTENTS
        if not self.is_of_edits:
            offered = (each for each in choices if self.is_sampled or each[0] != "dump")
            choices = [(key, FOR_ANY_KIND.get(key, text)) for key, text in offered]
            self.fields["size"].label, self.fields["size"].initial = _("Items, roughly"), FEW
            self.fields["file"].help_text = _(
                "A list is CSV, JSON Lines or xlsx. Any file may be compressed."
            )
        self.fields["holds"] = forms.ChoiceField(
            label=_("Source"), choices=choices, initial=choices[0][0], widget=forms.RadioSelect
        )

    @classmethod
    def of(cls, request: HttpRequest, campaign: Campaign) -> Self:
        return cls(campaign, *((request.POST, request.FILES) if request.method == "POST" else ()))

    @property
    def basic(self) -> list[forms.BoundField]:
        return [self[name] for name in BASIC]

    @property
    def advanced(self) -> list[forms.BoundField]:
        return [self[name] for name in ADVANCED]

    @property
    def origin(self) -> list[forms.BoundField]:
        return [self["holds"], self["file"]]

    @property
    def has_advanced_errors(self) -> bool:
        return any(field.errors for field in self.advanced)

    def clean_namespaces(self) -> tuple[int, ...]:
        numbers = _words(self.cleaned_data["namespaces"])
        if not all(number.isdecimal() and len(number) < 10 for number in numbers):
            raise forms.ValidationError(_("Numbers, separated by commas. Articles are 0."))
        return tuple(sorted({*map(int, numbers)})) or PoolRules.namespaces

    def clean_trusted_groups(self) -> tuple[str, ...]:
        groups = tuple(_words(self.cleaned_data["trusted_groups"]))
        if groups and not self.is_live:
            raise forms.ValidationError(_("Only a live wiki can tell its editors’ groups."))
        return groups

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("holds") != "wiki" and not given.get("file") and "file" not in self.errors:
            self.add_error("file", _("Choose a file."))
        if given.get("since") and given.get("until") and given["since"] > given["until"]:
            self.add_error("until", _("The end is before the start."))

    def add_to_pool(self, user: User) -> Job:
        if self.cleaned_data["holds"] == "wiki":
            return lifecycle.sample_wiki(self.campaign, user, self._rules())
        return self.start(self.campaign, user, self._rules())

    def _rules(self) -> PoolRules:
        given = self.cleaned_data
        return PoolRules(
            size=given["size"] or PoolRules.size,
            reverted_share=(given["reverted_share"] or 0) / 100 or PoolRules.reverted_share,
            namespaces=given["namespaces"],
            since=given["since"] and datetime.combine(given["since"], time.min, UTC),
            until=given["until"] and datetime.combine(given["until"], time(23, 59, 59), UTC),
            bots=not given["skips_bots"],
            trusted_groups=given["trusted_groups"],
            trusted_edits=given["trusted_edits"],
        )
