from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import msgspec
from django.core.validators import MaxValueValidator, RegexValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from labeling.errors import Refusal
from labeling.forms.questions import Questionnaire
from labeling.models.users import User
from labeling.quality import reports
from learner.choices import DEFAULT_FAMILIES, DEFAULT_MODEL, DEFAULT_STRATEGY, FAMILIES
from learner.crowd import USUAL_RELIABILITY


class Kind(models.TextChoices):
    EDIT = "edit", _("Edit")
    MESSAGE = "message", _("Message")
    NEWCOMER = "newcomer", _("Newcomer")
    PAGE = "page", _("Page")
    SESSION = "session", _("Several edits")


class Role(models.TextChoices):
    """In rising order: each role may do what the ones before it may."""

    VOLUNTEER = "volunteer", _("Volunteer")
    MENTOR = "mentor", _("Mentor")
    REVIEWER = "reviewer", _("Reviewer")
    ADMIN = "admin", _("Admin")


class Wiki(models.Model):
    name = models.CharField(
        max_length=255,
        unique=True,
        validators=[RegexValidator(r"^[\w.-]+\Z", _("Give a database name, such as enwiki."))],
    )
    site_id = models.CharField(max_length=255, blank=True)  # What the wiki calls itself.
    api_url = models.URLField(max_length=2000, blank=True)
    alert = models.TextField(blank=True)  # Why checks for hidden revisions are paused.
    host = models.CharField(max_length=255, blank=True)
    language = models.CharField(max_length=35, blank=True)
    namespaces = models.JSONField(default=dict, blank=True)  # Local names, by number.
    is_invented = models.BooleanField(default=False)
    listed_words = models.JSONField(default=dict, blank=True)  # Admins' bad and informal words.
    message_patterns = models.JSONField(default=dict, blank=True)  # Empty means the default.
    history_version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    @property
    def index_url(self) -> str:
        return self.api_url.removesuffix("api.php") + "index.php"


class Form(models.Model):
    """A campaign's own copy of its questions, so that no release can change what a label meant."""

    name = models.CharField(max_length=255)
    definition = models.JSONField()

    def __str__(self) -> str:
        return self.name

    @cached_property
    def questionnaire(self) -> Questionnaire:
        return _checked(msgspec.json.encode(self.definition))


@lru_cache(maxsize=256)
def _checked(definition: bytes) -> Questionnaire:
    return msgspec.json.decode(definition, type=Questionnaire)


class Recipe(NamedTuple):
    """How a campaign's model is made."""

    model: str
    families: list[str]
    extra_sources: list[str]

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Recipe":
        families = [name for name in FAMILIES if name in (values["families"] or DEFAULT_FAMILIES)]
        return cls(values["model"], families, sorted(values["extra_sources"]))

    @property
    def name(self) -> str:
        sources = "".join(f" + {source} labels" for source in self.extra_sources)
        return f"{self.model} ({', '.join(self.families)}){sources}"


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def existing(self) -> Self:
        return self.exclude(status=Campaign.Status.DELETED)

    def clearing(self) -> Self:
        return self.filter(status__in=CLEARING)

    def usable(self) -> Self:
        return self.exclude(status__in=CLEARING)

    def visible_to(self, user: User) -> Self:
        return self.existing() if user.is_site_admin else self.filter(memberships__user=user)


class Campaign(models.Model):
    """One form, asked about one pool on one wiki."""

    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        OPEN = "open", _("Open")
        PAUSED = "paused", _("Paused")
        CLOSED = "closed", _("Closed")
        COMPLETE = "complete", _("Complete")  # It reached its budget or its target.
        # Drafts, out of everyone's reach until a worker has cleared them.
        EMPTYING = "emptying", _("Being emptied")
        DELETED = "deleted"

    wiki = models.ForeignKey(Wiki, models.PROTECT, related_name="campaigns")
    name = models.CharField(max_length=255)
    form = models.OneToOneField(Form, models.PROTECT)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.EDIT)
    view = models.CharField(max_length=255, default="DiffToPrevious")
    info_url = models.URLField(max_length=2000, blank=True)
    instructions = models.TextField(blank=True, max_length=20_000)
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    # Anyone who is signed in may join a published campaign, if their wiki account qualifies.
    is_published = models.BooleanField(default=False)
    required_edits = models.PositiveIntegerField(default=0)
    required_group = models.CharField(max_length=255, blank=True)
    adapts_overlap = models.BooleanField(default=False)  # In place of `labels_per_task`.
    weighs_votes = models.BooleanField(default=False)
    alphas = models.JSONField(default=dict, blank=True)  # Krippendorff's, by question.
    labels_per_task = models.PositiveSmallIntegerField(
        default=1, validators=[MaxValueValidator(100)]
    )
    # A volunteer's set, which the progress bar counts toward.
    tasks_per_assignment = models.PositiveSmallIntegerField(
        default=50, validators=[MaxValueValidator(10_000)]
    )
    strategy = models.CharField(max_length=255, default=DEFAULT_STRATEGY)
    model = models.CharField(max_length=32, default=DEFAULT_MODEL)
    families = models.JSONField(default=list, blank=True)  # Of features. Empty means the default.
    extra_sources = models.JSONField(default=list, blank=True)  # Machine labels that may train.
    label_budget = models.PositiveIntegerField(null=True, blank=True)
    quality_target = models.CharField(max_length=100, blank=True)
    publishes_scores = models.BooleanField(default=False)
    follow_every = models.DurationField(null=True, blank=True)
    audit_share = models.FloatField(default=0.2)  # Of the tasks served.
    created_at = models.DateTimeField(default=timezone.now)

    # Switching this one pointer switches the model and the ranking together.
    current_round = models.ForeignKey(
        "Round", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    steered_by = models.BigIntegerField(
        null=True, blank=True
    )  # The prior behind the draw's weights.
    # The edit campaign whose model scores a newcomer's edits, where the file gives no scores.
    scorer = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    round_due_at = models.DateTimeField(null=True, blank=True)

    objects = CampaignQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="campaign_asks_for_work",
                condition=Q(labels_per_task__gte=1, tasks_per_assignment__gte=1),
            ),
            models.CheckConstraint(
                name="campaign_audit_share_is_a_share", condition=Q(audit_share__range=(0, 1))
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def first_labels(self) -> int:
        """Wanted for a task that nobody has judged."""
        return 1 if self.adapts_overlap else self.labels_per_task

    @property
    def recipe(self) -> Recipe:
        return Recipe.of(vars(self))

    @cached_property
    def report(self) -> reports.Report | None:
        return reports.decode(self.assessment.content) if hasattr(self, "assessment") else None


CLEARING = [Campaign.Status.EMPTYING, Campaign.Status.DELETED]


class BeingEmptied(Refusal):
    def __init__(self, member: "Membership | None" = None) -> None:
        super().__init__(_("The pool is being emptied. Wait a moment."))
        self.member = member  # Who was turned away, if it was a person.


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role, default=Role.VOLUNTEER)
    # Kept up with each label, so that showing progress needs no counting.
    tasks_labelled = models.PositiveIntegerField(default=0)
    has_practised = models.BooleanField(default=False)
    is_excluded = models.BooleanField(default=False)
    # Each round estimates these, from the tasks that someone else has judged too.
    reliability = models.FloatField(default=USUAL_RELIABILITY)
    tasks_compared = models.PositiveIntegerField(default=0)
    agreement = models.FloatField(null=True, blank=True)
    is_flagged = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_role_per_campaign", fields=["campaign", "user"])
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} in campaign {self.campaign_id}"

    def holds(self, role: str) -> bool:
        return Role.values.index(self.role) >= Role.values.index(role) or self.user.is_site_admin

    @property
    def is_mentor(self) -> bool:
        return self.holds(Role.MENTOR)

    @property
    def sees_verdicts(self) -> bool:
        """Then hidden gold would be no check on them."""
        has_mentors_page = self.campaign.kind in {Kind.NEWCOMER, Kind.MESSAGE}
        return self.is_mentor if has_mentors_page else self.is_reviewer

    @property
    def is_reviewer(self) -> bool:
        return self.holds(Role.REVIEWER)

    @property
    def is_admin(self) -> bool:
        return self.holds(Role.ADMIN)
