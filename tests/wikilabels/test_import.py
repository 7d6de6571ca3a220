import gzip
import json
from collections import Counter

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError
from django.urls import reverse

from labeling.campaigns.setup import create_campaign
from labeling.community import identities
from labeling.judging import queue
from labeling.judging.labels import own_answers, save_label
from labeling.kinds.views import KIND_OF_VIEW
from labeling.learning.rounds import run_round_now
from labeling.models import Campaign, Import, Item, Label, OriginalTask, QueueEntry, Task, User
from labeling.store import hiding
from labeling.wikilabels import documents, importing
from labeling.wikilabels.records import task_records
from tests.builders import is_vandalism
from tests.live.oauth_provider import NAME, sign_in
from tests.volunteers import GOOD, MISTAKE, VANDALISM, exported, rev_id_of, work
from tests.wikilabels.old_campaigns import document, label, read_back, run, task

pytestmark = pytest.mark.django_db


@pytest.fixture
def take_over(write):
    return lambda content, *options: run(write(json.dumps(content), "old.json"), *options)


def edit(rev_id, *labels):
    return task(1000 + rev_id, {"rev_id": rev_id}, *labels)


def judged(rev_ids):
    return [edit(n, label(7, VANDALISM if is_vandalism(n) else GOOD, n)) for n in rev_ids]


def records(campaign):
    return [record for batch in task_records(campaign) for record in batch]


@pytest.mark.parametrize("name", ["campaign-tasks", "campaign-tasks.postgres14plus-string-times"])
def test_a_real_document_comes_back_equal(corpus, name):
    path = corpus / "wikilabels" / "responses" / f"{name}.json"
    expected = json.loads(path.read_bytes())
    expected["campaign"] |= {"created": float(expected["campaign"]["created"]), "active": False}
    for each in (each for old in expected["tasks"] for each in old["labels"]):
        each["timestamp"] = float(each["timestamp"])
    campaign, printed, _said = run(path)
    assert (printed["id"], printed["tasks_added"], printed["labels_added"]) == (1, 6, 5)
    assert read_back(campaign) == expected


def test_twenty_thousand_real_labels_come_back_equal(corpus, take_over):
    lines = (corpus / "wikilabels/files/enwiki.rev_damaging.20k_2015.tsv").read_text().splitlines()
    tasks = [
        task(n, {"rev_id": int(rev_id)}, label(n % 40 + 1, MISTAKE if bad == "True" else GOOD, n))
        for n, (rev_id, bad) in enumerate(map(str.split, lines), 1)
    ]
    old = document(*tasks, wiki="enwiki", active=False)
    campaign, printed, _said = take_over(old)
    assert printed["labels_added"] == len(lines) > 19_000
    assert read_back(campaign) == old


def test_answers_that_the_form_lacks_are_reported(take_over):
    tasks = (edit(n, label(7, {"wp10": said})) for n, said in enumerate(["GA", "BD", None], 1))
    campaign, _printed, said = take_over(document(*tasks, form="wp10"))
    assert [row["wp10"] for row in exported(campaign)] == ["GA", None, None]
    assert "“wp10” that the form lacks, and that count as unsure: 1." in said


def test_duplicates_odd_data_and_unknown_keys_are_kept(take_over, monkeypatch):
    monkeypatch.setattr(importing, "BATCH_SIZE", 2)
    old = document(
        task(1, {"rev_id": "5", "note": {"é": [1.5, None]}}, label(7, GOOD | {"mood": "fine"})),
        task(2, {"rev_id": 5}, label(7, MISTAKE, 70)),
        task(3, {"rev_id": 5}, label(7, VANDALISM, 80)),
        task(4, {"page": "Tern"}, label(7, GOOD)),
        *(task(n, data) for n, data in enumerate([None, "12", 12, [{}], {"rev_id": -1}], 5)),
        active=False,
    )
    campaign, printed, said = take_over(old)
    assert (campaign.status, printed["tasks_withdrawn"]) == ("closed", 6)
    assert "old.json, task 4: there is no rev_id" in said
    assert Counter(campaign.tasks.values_list("state", flat=True)) == {"waiting": 1, "withdrawn": 6}
    assert read_back(campaign) == old
    first = exported(campaign, all=True)[0]
    assert (first["goodfaith"], first["vote_count"]) == (False, 1)


def test_an_edit_is_shown_whatever_its_other_keys_hold(take_over):
    others = [{"timestamp": "last May"}, {"size": -12}, {"namespace": "Talk"}, {"text": "Tern"}]
    tasks = (task(n, {"rev_id": n} | keys, label(7, GOOD)) for n, keys in enumerate(others, 1))
    old = document(*tasks, active=False)
    campaign, printed, _said = take_over(old)
    assert (printed["tasks_withdrawn"], read_back(campaign)) == (0, old)
    rows = exported(campaign)
    assert [row["rev_id"] for row in rows] == [1, 2, 3, 4]
    assert (rows[0]["timestamp"], rows[1]["size"], rows[2]["namespace"]) == (
        "last May",
        -12,
        "Talk",
    )
    assert "text" not in rows[3]


def test_a_withdrawn_edit_is_exported_under_its_own_id(take_over):
    elsewhere = task(2, {"rev_id": 5, "wiki": "en"}, label(7, GOOD))
    campaign, printed, _said = take_over(document(edit(0, label(7, GOOD)), elsewhere))
    assert printed["tasks_withdrawn"] == 2
    assert sorted(row["rev_id"] for row in exported(campaign)) == [0, 5]


@pytest.mark.parametrize(
    ("form", "stored", "meant"),
    [
        ("damaging_and_goodfaith", {"damaging": 1, "goodfaith": 0}, (True, False)),
        ("draft_quality", {"interesting": 1}, (True,)),
        ("draft_notability", {"is-notable": 0}, (True,)),
    ],
)
def test_a_label_that_was_loaded_by_sql_may_say_0_and_1(take_over, form, stored, meant):
    old = document(edit(1, label(7, stored)), form=form, active=False)
    campaign, _printed, said = take_over(old)
    [row] = exported(campaign)
    assert repr(tuple(row[name] for name in stored)) == repr(meant)
    assert "that the form lacks" not in said
    assert read_back(campaign) == old


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("https://a.example/wiki/Edit quality", "https://a.example/wiki/Edit%20quality"),
        ("//a.example/wiki/Qualité", "https://a.example/wiki/Qualité"),
        ("https://a.example/wiki/Qualit%C3%A9", "https://a.example/wiki/Qualit%C3%A9"),
        ("javascript:alert(1)", ""),
    ],
)
def test_an_info_url_that_a_browser_follows_is_kept(take_over, written, kept):
    campaign, _printed, said = take_over(document(info_url=written))
    assert (campaign.info_url, "not a valid address" in said) == (kept, not kept)


@pytest.mark.parametrize("time", [1431099430, "1431099430.0", "Fri, 08 May 2015 15:37:10 GMT"])
def test_a_compressed_file_with_any_spelling_of_time(write, time):
    old = document(edit(5, label(7, GOOD) | {"timestamp": time}), created=time)
    campaign, *_rest = run(write(gzip.compress(json.dumps(old).encode()), "old.json.gz"))
    assert campaign.created_at.timestamp() == records(campaign)[0].labels[0].timestamp == 1431099430


def test_an_id_is_kept_where_free_and_never_handed_out_again(take_over):
    assert take_over(document(id=70_000))[1]["id"] == 70_000
    assert take_over(document(id=69_000))[1]["id"] == 69_000
    assert create_campaign(wiki="testwiki", name="Next").pk > 70_000
    other = document(edit(5), id=70_000, created=1500000000.0)
    moved, _printed, said = take_over(other)
    assert moved.pk > 70_000
    assert f"this is campaign {moved.pk}" in said
    assert take_over(other)[0] == moved


def test_votes_give_the_verdict_and_machines_never_outvote_people(take_over):
    machine = label(0, GOOD | {"automated": False})
    old = document(
        edit(1, label(7, VANDALISM), label(8, GOOD, 61)),
        edit(2, label(7, VANDALISM), label(8, GOOD, 61), label(9, VANDALISM, 62)),
        edit(3, machine),
        edit(4, machine, label(7, VANDALISM, 61)),
        labels_per_task=2,
    )
    campaign, *_rest = take_over(old)
    rows = [(row["damaging"], row["goodfaith"], row["auto_labeled"]) for row in exported(campaign)]
    assert rows == [(False, True, False), (True, False, False), (False, True, True), rows[1]]
    assert [max(record.vacancies, 0) for record in records(campaign)] == [0, 0, 0, 1]
    assert read_back(campaign)["tasks"] == old["tasks"]


def test_a_later_document_adds_only_what_is_new(take_over):
    early = document(edit(1, label(7, GOOD)), edit(2), labels_per_task=2)
    late = document(
        edit(1, label(7, VANDALISM, 90)),
        edit(2, label(7, GOOD, 91), label(8, GOOD, 92)),
        edit(3),
        labels_per_task=2,
    )
    printed = [take_over(old)[1] for old in (early, early, late, early, late)]
    counts = [(each["id"], each["tasks_added"], each["labels_added"]) for each in printed]
    assert counts == [(41, 2, 1), (41, 0, 0), (41, 1, 3), (41, 0, 0), (41, 0, 0)]
    campaign = Campaign.objects.get()
    assert dict(campaign.memberships.values_list("user__central_id", "tasks_labelled")) == {
        7: 2,
        8: 1,
    }
    assert [record.verdict for record in records(campaign)] == [VANDALISM, GOOD, None]
    assert (Import.objects.count(), read_back(campaign)["tasks"]) == (2, late["tasks"])
    with pytest.raises(CommandError, match="task 1001: Its data is not what was imported"):
        take_over(document(task(1001, {"rev_id": 9})))


def nested(depth):
    return [nested(depth - 1)] if depth else []


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (edit(2, label("Ada", GOOD)), r"task 1002: .*labels\[0\].user_id"),
        (edit(2, label(7, GOOD) | {"timestamp": "soon"}), "task 1002: 'soon' is not a time"),
        (edit(2, label(7, GOOD) | {"timestamp": 1e30}), "task 1002: .* is not a time"),
        (edit(2, label(7, GOOD), label(7, MISTAKE)), "task 1002: One user has two labels"),
        (edit(1), "task 1001: Its id is listed twice"),
        (task(2, {"note": "\0"}), "task 2: It holds a NUL"),
        (task(2, nested(70)), "task 2: the JSON is nested more than 64"),
        ({"data": {}}, "task number 2 in the list: .*`id`"),
    ],
)
def test_one_faulty_task_is_named_and_nothing_is_written(take_over, monkeypatch, fault, said):
    monkeypatch.setattr(importing, "BATCH_SIZE", 1)
    with pytest.raises(CommandError, match=said):
        take_over(document(edit(1, label(7, GOOD)), fault))
    assert [model.objects.count() for model in (Campaign, Item, Label, User)] == [0] * 4


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ({"campaign": document()["campaign"]}, "not a campaign’s .tasks document.*`tasks`"),
        ([], "not a campaign’s .tasks document"),
        (document(form="../mood"), "“../mood” is not built in. Give its file with --form"),
        (document(labels_per_task=101), "labels_per_task"),
        (document(labels_per_task=0), ">= 1.*labels_per_task"),
        (document(tasks_per_assignment=0), ">= 1.*tasks_per_assignment"),
        (document(*map(edit, range(1, 50))), "larger than the limit of 2,000 bytes"),
    ],
)
def test_a_document_that_cannot_be_used_is_refused(take_over, monkeypatch, content, said):
    monkeypatch.setattr(documents, "MAX_JSON_DOCUMENT", 2000)
    with pytest.raises(CommandError, match=said):
        take_over(content)
    assert not Campaign.objects.exists()


def test_large_tasks_are_decoded_a_few_at_a_time(monkeypatch):
    monkeypatch.setattr(documents, "BATCH_BYTES", 1000)
    tasks = [task(n, "a" * size) for n, size in enumerate([600, 600, 1, 1, 1, 1])]
    read = documents.read_document("a", [json.dumps(document(*tasks)).encode()])
    assert [[each.id for each in batch] for batch in read.batches(3)] == [[0, 1], [2, 3, 4], [5]]


def test_a_form_file_reads_the_labels_and_its_defects_are_reported(corpus, take_over):
    old = document(edit(1, label(7, {"is-notable": False})), form="draft_notability")
    campaign, _printed, said = take_over(
        old, "--form", corpus / "wikilabels/forms/draft_notability.yaml"
    )
    assert "is-notable" in said
    assert records(campaign)[0].verdict["is-notable"] is True
    assert read_back(campaign)["tasks"] == old["tasks"]


@pytest.mark.parametrize(
    ("view", "data", "state"),
    [
        ("MultiDiffToPrevious", {"rev_ids": [5, 6], "note": "<b>Two</b>"}, "waiting"),
        ("PageAsOfRevision", {"rev_id": 5}, "waiting"),
        ("ParsedWikitext", {"wikitext": "A [[tern]]."}, "waiting"),
        ("RenderedHTML", {"html": "<p>A tern.</p>"}, "ready"),
        ("HomeMade", ["any", {"JSON": None}], "ready"),
    ],
)
def test_other_views_take_their_own_data(take_over, view, data, state):
    graded = label(7, {"wp10": "Stub"})
    old = document(task(1, data, graded), task(2, data), view=view, form="wp10", active=False)
    campaign, *_rest = take_over(old)
    assert list(campaign.tasks.values_list("state", "verdict")) == [(state, graded["data"])]
    assert read_back(campaign) == old


@pytest.mark.parametrize("view", ["DiffToPrevious", "MultiDiffToPrevious", "PageAsOfRevision"])
def test_a_task_that_cannot_be_shown_keeps_its_labels(take_over, view):
    old = document(task(1, {"title": "Tern"}, label(7, GOOD)), view=view, active=False)
    campaign, printed, _said = take_over(old)
    assert (printed["tasks_withdrawn"], read_back(campaign)) == (1, old)
    assert [(row["title"], row["damaging"]) for row in exported(campaign, text=True)] == [
        ("Tern", False)
    ]


def test_signing_in_finds_old_work_and_leaving_drops_the_id(
    oauth_wiki, client, campaign, take_over
):
    old = document(*judged(range(2, 6)), *map(edit, range(6, 9)), id=9041, labels_per_task=2)
    taken, *_rest = take_over(old)
    expected = User.objects.get(central_id=7)
    assert (str(expected), expected.has_usable_password()) == ("Wiki user 7", False)

    sign_in(client)
    member = taken.memberships.get(user=get_user(client))
    assert (str(member.user), member.user, member.tasks_labelled) == (NAME, expected, 4)
    assert len(client.get(reverse("history", args=[taken.pk])).context["rows"]) == 4
    downloaded = client.get(reverse("account-data")).json()["labels"]
    assert [each["imported"] for each in downloaded] == [GOOD, VANDALISM, GOOD, GOOD]
    assert sorted(map(rev_id_of, work(member))) == [6, 7, 8]

    first = records(taken)[0].pk
    assert own_answers(member, first) == GOOD
    save_label(member, first, MISTAKE)
    assert [(each.user_id, each.data) for each in records(taken)[0].labels] == [(7, MISTAKE)]

    identities.leave(member.user)
    assert take_over(old)[1]["labels_added"] == 0
    assert not User.objects.filter(central_id=7).exists()
    listed = read_back(taken)["tasks"]
    assert {each["user_id"] for old in listed for each in old["labels"]} == {-expected.pk}


def test_a_task_that_is_short_of_labels_goes_to_others(campaign, join, take_over):
    old = document(edit(2, label(7, VANDALISM)), edit(3, label(7, GOOD), label(8, GOOD)), id=9041)
    old["campaign"]["labels_per_task"] = 2
    taken, *_rest = take_over(old)
    assert list(map(rev_id_of, work(join(taken)))) == [2]
    assert [(r.verdict, r.vote_count, r.is_disputed) for r in records(taken)] == [
        (GOOD, 2, True),
        (GOOD, 2, False),
    ]


def test_a_later_label_ends_its_authors_lease(campaign, take_over):
    taken, *_rest = take_over(document(edit(2, label(7, GOOD)), edit(3), id=9041))
    member = taken.memberships.get()
    assert list(map(rev_id_of, queue.deal(member))) == [3]
    take_over(document(edit(2, label(7, GOOD)), edit(3, label(7, VANDALISM)), id=9041))
    assert (queue.deal(member), records(taken)[1].vacancies) == ([], 0)


@pytest.mark.parametrize("options", [(), ("--random-sample",)])
def test_a_round_trains_on_the_seeds_and_ranks_the_rest(make_campaign, take_over, options):
    make_campaign(120)
    old = document(*judged(range(2, 100)), *map(edit, range(100, 120)), task(1, "?"), id=9041)
    campaign, *_rest = take_over(old, *options)
    seeds = campaign.tasks.labelled()
    held_back = seeds.filter(item__in_audit_partition=True).count()
    assert held_back > 5
    assert seeds.filter(split="audit", draw_probability=1).count() == (held_back if options else 0)
    finished = run_round_now(campaign)
    assert finished.tasks_trained_on == seeds.filter(split="train").count()
    ranked = {rev_id_of(entry.task_id) for entry in QueueEntry.objects.filter(round=finished)}
    assert set() < ranked <= set(range(100, 120))


def test_tasks_added_here_follow_with_ids_of_their_own(campaign, take_over):
    native = records(campaign)
    assert [record.id for record in native] == sorted(campaign.tasks.values_list("pk", flat=True))
    assert native[0].data.keys() == {"rev_id", "autolabel", "reverted_for_damage"}
    taken, *_rest = take_over(document(edit(2), edit(3), id=9041))
    added = OriginalTask.objects.get(number=1002)
    added.delete()
    assert [record.id for record in records(taken)] == [1003, 10**10 + added.task_id]


def test_text_that_the_wiki_hid_does_not_come_back(campaign, take_over):
    hiding.erase(Item.objects.filter(key="5"))
    take_over(document(task(1, {"rev_id": 5, "quote": "secret"}, label(7, GOOD)), id=9041))
    assert OriginalTask.objects.get().data == {"rev_id": 5}
    assert Task.objects.get(campaign=9041).verdict == GOOD


@pytest.mark.parametrize("view", KIND_OF_VIEW)
def test_a_document_with_no_usable_or_new_task_is_read_in_any_view(take_over, view):
    content = document(task(1, {}, label(7, GOOD)), view=view)
    added = [take_over(content)[1]["labels_added"] for _time in range(2)]
    assert (added, Label.objects.count()) == ([1, 0], 1)
