"""Which items a campaign's figures describe, in words."""

import msgspec
from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from labeling.models import Campaign, Import, Kind
from labeling.sources.sampling import PoolRules


def describe_population(campaign: Campaign, among: QuerySet[Import] | None = None) -> list[str]:
    imports = (campaign.imports if among is None else among).filter(is_preview=False).order_by("pk")
    spans: dict[str, list[Import]] = {}
    for report in imports.filter(eligible__gt=0):
        if report.rules or report.added > report.labelled or report.is_random_sample:
            spans.setdefault(_scope(campaign, report), []).append(report)
    return [_dated(scope, reports) for scope, reports in spans.items()]


def _scope(campaign: Campaign, report: Import) -> str:
    if not report.rules:
        if report.is_random_sample:
            return _("The items from which the imported labels were drawn.")
        return _("The listed items themselves, which say nothing about the wiki as a whole.")
    if campaign.kind == Kind.NEWCOMER:
        return _("Newcomers to %s who have edited.") % campaign.wiki.name
    if campaign.kind == Kind.MESSAGE:
        return _("Messages on the user talk pages of %s.") % campaign.wiki.name
    rules = msgspec.convert(report.rules, PoolRules)
    known = campaign.wiki.namespaces
    facts = {
        "edits": _("Edits reverted for damage") if rules.reverted_share == 1 else _("Edits"),
        "wiki": campaign.wiki.name,
        "places": ", ".join(
            known.get(str(number)) or (str(number) if number else _("articles"))
            for number in rules.namespaces
        ),
    }
    if report.frame:
        sentences = [_("%(edits)s to %(wiki)s (%(places)s), on pages that still exist.") % facts]
    else:
        sentences = [_("%(edits)s to %(wiki)s (%(places)s), on the pages in the dumps.") % facts]
    if rules.reverted_share == 1:
        sentences.append(_("These are not typical of the wiki."))
    if not rules.bots:
        sentences.append(_("Bots are left out."))
    if rules.trusted_groups or rules.trusted_edits is not None:
        sentences.append(_("Trusted editors are left out, unless they were reverted."))
    if rules.merge_consecutive:
        sentences.append(_("An editor’s consecutive edits count as one."))
    return " ".join(sentences)


def _dated(scope: str, reports: list[Import]) -> str:
    moments = [moment for each in reports for moment in (each.starts_at, each.ends_at) if moment]
    if not moments:
        return scope
    dates = {"first": date_format(min(moments)), "last": date_format(max(moments))}
    period = _("Saved from %(first)s to %(last)s.") % dates
    return f"{scope} {period}"


def describe_measured(campaign: Campaign, population: str) -> list[str]:
    """Of a pool with several kinds of source, the kind that a report's figures are about."""
    imports = campaign.imports.all()
    listed = imports.filter(rules={})
    kinds = {
        "sample": imports.exclude(rules={}),
        "random_list": listed.filter(is_random_sample=True),
        "list": listed.filter(is_random_sample=False),
    }
    return describe_population(campaign, kinds[population])
