"""Every route, who may use it, and a campaign with something behind each."""

from types import SimpleNamespace

from django.urls import URLResolver, get_resolver, reverse

from labeling.community import accounts
from labeling.judging import reviews
from labeling.learning.rounds import run_round_now
from labeling.models import Job, Role, Task, User
from tests.volunteers import GOOD, MISTAKE, rev_id_of, truth, work

PEOPLE = ["anonymous", "outsider", "other admin", "volunteer", "reviewer", "owner", "site admin"]
ANYONE, SIGNED_IN, MEMBERS, REVIEWERS, ADMINS = (set(PEOPLE[at:]) for at in (0, 1, 3, 4, 5))
ORGANISERS = {"other admin", *ADMINS}
NOBODY = set()

ROUTES = [
    (ANYONE, "sign-in sign-out sign-in-link invitation set-language api-docs api-schema"),
    (
        ANYONE,
        "scored-wikis wikilabels-wikis wikilabels-campaigns wikilabels-forms wikilabels-slash",
    ),
    (ANYONE, "wikilabels-workset wikilabels-users wikilabels-user wikilabels-auth"),
    (ANYONE, "wikilabels-auth-step old-ui old-wiki-ui old-stats old-wiki-stats wikilabels-form"),
    (NOBODY, "wikilabels-campaign"),  # Until it is published, or they bring a read key.
    (SIGNED_IN, "old-form-builder old-wiki-form-builder"),
    (MEMBERS, "old-campaign-stats frame"),
    (ADMINS, "campaign-form read-keys"),
    (NOBODY, "oauth oauth-callback"),  # Until OAuth is configured.
    (NOBODY, "mentors newcomer reception api-newcomers api-reception patterns"),  # Of other kinds.
    (NOBODY, "join-campaign"),  # Until it is published.
    (SIGNED_IN, "home account account-data leave api-wikis api-campaigns"),
    (ORGANISERS, "new-campaign"),
    (MEMBERS, "campaign label revisit back answer practice history"),
    (MEMBERS, "api-campaign api-next api-label api-skip api-patrol"),
    (REVIEWERS, "quality suspects download reviews review api-reviews api-decision"),
    (REVIEWERS, "scores revision-scores model-score"),
    (ADMINS, "strategies adopt words pool cancel recipes people export log campaign-settings"),
    (ADMINS, "setup setup-source setup-preview api-settings api-status api-clone api-log"),
    (ADMINS, "api-sample api-jobs api-job api-members api-member api-invitations api-invitation"),
]
RULES = {(name, None): allowed for allowed, names in ROUTES for name in names.split()} | {
    ("api-campaign", "delete"): ADMINS,
    ("api-wikis", "post"): {"site admin"},
    # Everyone is told what replaces Wiki Labels' writes.
    **{
        ("wikilabels-campaign", way): ANYONE
        for way in ("post", "put", "patch", "delete", "options")
    },
}


def patterns(resolver=None, inherited=()):
    """Each route's name, with the names of its arguments."""
    for each in (resolver or get_resolver()).url_patterns:
        arguments = (*inherited, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from patterns(each, arguments)
        else:
            yield each.name or str(each.pattern), arguments


def populate(make_campaign, join):
    campaign = make_campaign(labels_per_task=4)
    owner, root = join(campaign, "Olga", Role.ADMIN), accounts.create_site_admin("Root")
    volunteer, reviewer = join(campaign), join(campaign, "Rita", Role.REVIEWER)
    for member in (owner, reviewer, accounts.find_membership(root, campaign.pk)):
        work(member)
    done = work(volunteer, answer=lambda task: GOOD if task % 2 else truth(task))
    task = Task.objects.get(pk=done[0])
    reviews.decide_task(reviewer, task, MISTAKE, explanation="It breaks a link.", gold="practice")
    run_round_now(campaign)
    accounts.invite(campaign)
    other = join(make_campaign(0), "Otto", Role.ADMIN)
    outsider = User.objects.create(username="Nemo")
    users = [None, outsider, other.user, volunteer.user, reviewer.user, owner.user, root]
    values = {
        "campaign_id": campaign.pk,
        "task_id": task.pk,
        "job_id": campaign.jobs.create(kind=Job.Kind.TEXTS, arguments={}, status="failed").pk,
        "member_id": volunteer.pk,
        "invitation_id": campaign.invitations.get().pk,
        "item_id": task.item_id,
        "rest": "1/",
        "secret": "spent",
        "step": 1,
        "name": "datasheet.md",
        "wiki": campaign.wiki.name,
        "rev_id": rev_id_of(task.pk),
        "model": "damaging",
    }
    urls = {
        name: reverse(name, kwargs={key: values[key] for key in arguments})
        for name, arguments in patterns()
    } | {"wikilabels-form": reverse("wikilabels-form", args=["wp10"])}
    return SimpleNamespace(
        campaign=campaign, users=dict(zip(PEOPLE, users, strict=True)), urls=urls
    )
