"""A campaign's life: from a draft, through its launch, to its close."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from labeling.campaigns.setup import configure, create_campaign, wiki_named
from labeling.errors import Refusal
from labeling.forms.built_in import BUILT_IN_FORMS, DEFAULT_FORM
from labeling.forms.questions import Questionnaire
from labeling.imports import requests
from labeling.models import Campaign, Change, Job, Role, Task, User, Wiki
from labeling.models.campaigns import BeingEmptied
from labeling.sources.sampling import PoolRules
from labeling.store import wikis

Status = Campaign.Status

MOVES: dict[str, set[str]] = {
    Status.DRAFT: {Status.OPEN},
    Status.OPEN: {Status.PAUSED, Status.CLOSED},
    Status.PAUSED: {Status.OPEN, Status.CLOSED},
    Status.CLOSED: {Status.OPEN},
    Status.COMPLETE: {Status.CLOSED},  # A higher goal reopens it.
}
CLONED = (
    *("kind", "view", "info_url", "instructions", "required_edits", "required_group"),
    *("labels_per_task", "adapts_overlap", "weighs_votes", "tasks_per_assignment", "audit_share"),
    *("strategy", "model", "families", "extra_sources", "label_budget", "quality_target"),
    "scorer",
)


def wikis_open_to(user: User) -> QuerySet[Wiki]:
    """Where the user may start a campaign."""
    known = Wiki.objects.order_by("name")
    if user.is_site_admin:
        return known
    return known.filter(pk__in=user.memberships.filter(role=Role.ADMIN).values("campaign__wiki"))


def register_wiki(user: User, name_or_address: str) -> Wiki:
    """The server will make requests to an address, so only its own admins may give one."""
    if not user.is_site_admin:
        raise PermissionDenied(_("Only site admins can register a wiki."))
    given = name_or_address.strip()
    if "/" not in given:
        return _named(given)
    try:
        url, site = wikis.find_api(given, wikis.WEB_PATIENCE)
    except ValueError as error:
        raise Refusal(_("“%s” is not a valid address.") % given) from error
    wiki = _named(site.wiki_name)
    # Many wikis keep MediaWiki's default name, and their revision ids must not be mixed.
    if wiki.api_url not in {"", url}:
        raise Refusal(
            _("A wiki named %(name)s is already registered, at %(url)s.")
            % {"name": wiki.name, "url": wiki.api_url}
        )
    wiki.api_url = url
    wikis.remember(wiki, site)
    return wiki


def _named(name: str) -> Wiki:
    try:
        return wiki_named(name)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error


@transaction.atomic
def start_campaign(
    user: User,
    wiki: Wiki,
    name: str,
    *,
    questionnaire: Questionnaire = BUILT_IN_FORMS[DEFAULT_FORM],
    form_name: str = DEFAULT_FORM,
    **options: Any,
) -> Campaign:
    if not wikis_open_to(user).filter(pk=wiki.pk).exists():
        raise PermissionDenied(_("You cannot start a campaign on this wiki."))
    options["status"] = Status.DRAFT
    campaign = create_campaign(
        wiki=wiki.name,
        name=name,
        form_name=form_name,
        questionnaire=questionnaire,
        **options,
    )
    campaign.memberships.create(user=user, role=Role.ADMIN)
    Change.log(campaign, user, Change.Action.CREATED)
    return campaign


def clone(campaign: Campaign, user: User, name: str) -> Campaign:
    """The form and the settings, as a private draft with no pool."""
    return start_campaign(
        user,
        campaign.wiki,
        name,
        questionnaire=campaign.form.questionnaire,
        form_name=campaign.form.name,
        inherited_names=campaign.form.questionnaire.names,
        **{setting: getattr(campaign, setting) for setting in CLONED},
    )


def can_launch(campaign: Campaign) -> bool:
    return campaign.tasks.exclude(state=Task.State.WITHDRAWN).exists()


@transaction.atomic
def set_status(campaign: Campaign, user: User, status: str) -> None:
    """Launch, pause, resume or close. Asking twice does no harm."""
    if status == campaign.status:
        return
    if not Campaign.objects.usable().select_for_update(no_key=True).filter(pk=campaign.pk):
        raise BeingEmptied  # Since it was read.
    if status not in MOVES[campaign.status]:
        raise Refusal(
            _("A campaign cannot go from “%(old)s” to “%(new)s”.")
            % {
                "old": campaign.get_status_display(),
                "new": dict(Status.choices).get(status, status),
            }
        )
    if campaign.status == Status.DRAFT and not can_launch(campaign):
        raise Refusal(_("The pool is empty. Add to it before you launch."))
    configure(campaign, by=user, status=status)


@transaction.atomic
def sample_wiki(campaign: Campaign, user: User, rules: PoolRules) -> Job:
    if not wikis.known_api(campaign.wiki):
        raise Refusal(
            _("The address of %s is not known. A site admin can register it.") % campaign.wiki.name
        )
    job = requests.create_job(campaign, Job.Kind.WIKI, rules=rules)
    Change.log(campaign, user, Change.Action.IMPORTED, source=campaign.wiki.name)
    return requests.run_in_background(job)
