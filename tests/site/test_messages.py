"""Campaigns on talk messages."""

import gzip
from collections import Counter
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from labeling.campaigns.setup import create_campaign
from labeling.errors import Refusal
from labeling.forms.built_in import BUILT_IN_FORMS
from labeling.forms.changes import change_form
from labeling.forms.questions import Questionnaire
from labeling.imports.lists import import_labels, import_tasks
from labeling.imports.messages import import_dumps
from labeling.intake import message, message_rows
from labeling.kinds import prose
from labeling.kinds.masking import MASK
from labeling.learning.labelled_files import read_labelled
from labeling.learning.rounds import run_round_now
from labeling.learning.scoring import score_rows
from labeling.models import Campaign, Item, Kind, Lexicon, Message, Role, Wiki
from labeling.models.newcomers import person_key
from labeling.sources.files import read_rows
from labeling.sources.sampling import PoolRules
from labeling.store import hiding
from labeling.store.features import stored_features
from labeling.talk import cold_start, lexicons
from learner.features import FeatureSet
from tests.builders import START, Rev, dump, page
from tests.talk import WARNING, WELCOME, busy_wiki, signed, talk_page
from tests.volunteers import exported, work

POLITE = b"questions: [{name: polite, label: Polite, type: yes_no}]"
SENSES = b"# POS\tID\tPosScore\tNegScore\tSynsetTerms\tGloss\na\t1\t0.75\t0\tblank#1\tinvented\n"


@pytest.fixture
def new_campaign(db):
    def new_campaign(questionnaire=BUILT_IN_FORMS["message_tone"]):
        return create_campaign(
            wiki="testwiki",
            name="Tones",
            view="Message",
            questionnaire=questionnaire,
            allow_duplicate=True,
        )

    return new_campaign


@pytest.fixture
def tones(new_campaign, write):
    import_dumps(campaign := new_campaign(), [write(busy_wiki(60))])
    return campaign


@pytest.fixture
def rows(write_rows):
    return lambda *rows: [write_rows(rows, "rows.jsonl")]


def automatic(campaign):
    labelled = (row for row in exported(campaign) if row["auto_labeled"])
    return Counter((row["rev_id"] % 3, *row["tone"]) for row in labelled)


def test_a_file_comes_back_as_it_came(new_campaign, rows):
    given = {"id": 7, "timestamp": "2020-01-02", "batch": "a"}
    private = {"text": "Well done", "sender": "Ada", "receiver": "Nia"}
    import_labels(campaign := new_campaign(), rows(given | private | {"tone": ["praise"]}))
    (plain,), (full,) = exported(campaign), exported(campaign, text=True)
    assert plain.items() >= (given | {"tone": ["praise"]}).items()
    assert (plain.keys() & private.keys(), full) == (set(), plain | private)
    assert Message.objects.get().receiver == person_key("nia")


def test_no_text_takes_the_place_of_a_verdict(new_campaign, rows, join):
    campaign = new_campaign(Questionnaire.from_yaml(b"questions: [{name: sender, label: A bot}]"))
    import_tasks(campaign, rows({"id": 7, "text": "Well done", "sender": "Ada"}))
    work(join(campaign), answer=lambda _: {"sender": False})
    assert [(x["sender"], x["text"]) for x in exported(campaign, text=True)] == [
        (False, "Well done")
    ]


@pytest.mark.parametrize("key", ["id", "rev_id"])
def test_a_reused_id_keeps_each_text(new_campaign, rows, key):
    for text in ("One", "Two", "One"):
        import_tasks(campaign := new_campaign(), rows({key: 1, "text": text}))
        assert [(x[key], x["text"]) for x in exported(campaign, all=True, text=True)] == [(1, text)]
    assert Item.objects.count() == 2


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"text": "Hi"}, "needs an id or a rev_id"),
        ({"id": 1}, "there is no text"),
        ({"id": 1, "text": "x" * 200_001}, "over 200,000 characters"),
        ({"rev_id": 1, "wiki": "dewiki"}, "is from dewiki"),
    ],
)
def test_faulty_rows_are_refused(new_campaign, rows, row, cause):
    with pytest.raises(Refusal, match=f"line 2: .*{cause}"):
        import_tasks(new_campaign(), rows({"id": 0, "text": "Fine"}, row))
    assert not Item.objects.exists()


def test_rows_are_split_and_measured_without_a_database(rows):
    campaign = Campaign(wiki=Wiki(name="testwiki", namespaces={"2": "Benutzer"}), kind=Kind.MESSAGE)
    text = "\n".join(signed("Thank you!", name, 1) for name in ("Ada", "Nia", "Bo"))
    (path,) = rows({"id": "p", "text": text, "receiver": "Nia"}, {"rev_id": 5})
    whole, bare = (message.read(row, campaign) for row in read_rows(path))
    parts = message_rows.split(whole, campaign)
    assert [each.posted.sender for each in parts] == ["Ada", "Bo"]
    *measured, lacking = message.measure(campaign, [*parts, bare], stored_features(campaign))
    assert (len(set(measured)), lacking) == (2, "no_text")


def test_a_dump_tells_how_new_the_receiver_was(new_campaign, write):
    hello = signed("Hello", "Ada", 5)
    edits = [Rev(1, "a", "Nia"), Rev(2, "b", "Nia"), Rev(9, "c", "Nia")]
    pages = talk_page([Rev(5, hello)]), page(edits, id=3), page([Rev(3, "d", "Nia")], namespace=1)
    import_dumps(new_campaign(), [write(dump(*pages))])
    assert list(Message.objects.values_list("timestamp", "receiver_edits", "namespace")) == [
        (START + timedelta(minutes=5), 3, 0)
    ]


def test_samples_have_known_chances(new_campaign, write):
    campaign, paths = new_campaign(), [write(busy_wiki(120))]
    rules = PoolRules(size=25, until=START + timedelta(minutes=100))
    report = import_dumps(campaign, paths, rules)
    assert (report.eligible, report.excluded) == (100, {"date": 20})
    assert 15 < report.added < 35
    assert {row["pool_probability"] for row in exported(campaign, all=True)} == {0.25}
    assert set(Message.objects.values_list("receiver_edits", flat=True)) == {None}
    import_dumps(campaign, paths)
    assert [row["pool_probability"] for row in exported(campaign, all=True)] == [1] * 120


def test_templates_give_a_model_and_yield_to_people(tones, join, rows):
    run_round_now(tones)
    assert automatic(tones) == {(0, "praise"): 3, (1, "criticism", "warning"): 3}
    assert {row["split"] for row in exported(tones)} == {"train"}
    (path,) = rows(*({"id": 1, "text": text.format("it")} for text in (WELCOME, WARNING)))
    welcome, warning = (x["probability"] for x in score_rows(tones, read_rows(path)))
    assert welcome["tone.warning"] < 0.5 < warning["tone.warning"]
    assert len(work(join(tones), answer=lambda _task: {"tone": ["teaching"]})) == 60
    assert {(row["auto_labeled"], *row["tone"]) for row in exported(tones)} == {(False, "teaching")}


def test_other_forms_get_no_automatic_labels(new_campaign, write):
    import_dumps(campaign := new_campaign(Questionnaire.from_yaml(POLITE)), [write(busy_wiki(9))])
    cold_start.refresh(campaign)
    assert not campaign.labels.exists()


def test_only_peoples_labels_fix_the_form(tones, join):
    polite, original = Questionnaire.from_yaml(POLITE), tones.form.questionnaire
    run_round_now(tones)
    change_form(tones, polite, by=None)
    assert exported(tones) == []
    assert not tones.predictions.exists()
    change_form(tones, original, by=None)
    cold_start.refresh(tones)
    assert automatic(tones).total() == 6
    work(join(tones), 1, answer=lambda _task: {"tone": []})
    with pytest.raises(Refusal, match="has labels"):
        change_form(tones, polite, by=None)


def test_an_empty_campaign_with_the_default_view_follows_its_first_file(db, rows):
    def started(name, **form):
        return create_campaign(wiki="testwiki", name=name, **form)

    campaign = started("Manners", questionnaire=Questionnaire.from_yaml(POLITE))
    thanks = {"id": 1, "text": "Thank you", "polite": True}
    with pytest.raises(Refusal, match="line 2"):
        import_labels(campaign, rows(thanks, {"id": 2}))
    assert Campaign.objects.get().kind == Kind.EDIT
    import_labels(campaign, rows(thanks))
    assert Campaign.objects.values_list("view", "model").get() == ("Message", "linear")
    assert [(row["id"], row["polite"]) for row in exported(campaign)] == [(1, True)]
    with pytest.raises(Refusal, match="no rev_id"):
        import_tasks(started("Damage"), rows(thanks))


@pytest.mark.parametrize("more", [{}, {"auto_labeled": False, "reverted_for_damage": True}])
def test_labels_without_text_are_not_taken_for_features(rows, more):
    (path,) = rows({"rev_id": 1, "damaging": True} | more)
    with pytest.raises(Refusal, match="has labels but no text"):
        read_labelled(path, "damaging", FeatureSet(()))


def test_new_patterns_and_lexicons_reach_the_next_round(tones, join, client_of):
    def features_after(**fields):
        assert client.post(reverse("patterns", args=[tones.pk]), fields).status_code == 302
        run_round_now(tones)
        return bytes(Item.objects.get(key="1").features)

    client = client_of(join(tones, role=Role.ADMIN))
    usual = features_after(action="reset")
    assert features_after(action="save", barnstar='"where did you"\n') != usual
    assert automatic(tones) == {(2, "praise"): 3}
    assert features_after(action="reset") == usual
    file = SimpleUploadedFile("senses.txt.gz", gzip.compress(SENSES))
    assert features_after(action="upload", file=file) != usual
    assert features_after(action="remove") == usual


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"word,score", "Line 1 is not"), (gzip.compress(SENSES * 99, mtime=0), "at most")],
)
def test_a_faulty_lexicon_is_refused(new_campaign, join, client_of, monkeypatch, content, cause):
    monkeypatch.setattr(lexicons, "MAX_LEXICON_BYTES", 1000)
    admin = join(new_campaign(), role=Role.ADMIN)
    fields = {"action": "upload", "file": SimpleUploadedFile("x", content)}
    assert (
        cause in client_of(admin).post(reverse("patterns", args=[admin.campaign_id]), fields).text
    )
    assert not Lexicon.objects.exists()


def test_a_hidden_revision_takes_its_message_for_good(tones, rows):
    assert hiding.erase_hidden(tones.wiki, {4: False, 99: True}) == 1
    import_tasks(tones, rows(*({"rev_id": n, "text": "Libel", "receiver": "U4"} for n in (4, 99))))
    bare = [row["rev_id"] for row in exported(tones, all=True, text=True) if "text" not in row]
    assert bare == [4, 99]
    assert not Message.objects.filter(receiver=person_key("U4")).exists()


def test_wikitext_is_shown_as_blind_text():
    wikitext = signed(
        "== For Nia ==\n{{ping|Nia}} '''Read''' [[Help:Start|this]] {{clear}}<!-- unseen -->\n"
        "* Thanks for [[Spezial:Beiträge/Nia|your work]][[File:A.png]]\n<script>go()</script>",
        "Ada",
        1,
    )
    blocks = prose.blocks(
        wikitext, {"2": "Benutzer", "3": "Benutzer Diskussion", "-1": "Spezial"}, ["Nia"]
    )
    assert [(kind, *(run.text for run in runs)) for kind, runs in blocks] == [
        ("heading", f"For {MASK}"),
        ("paragraph", f"{MASK} Read this ", "clear"),
        ("item", "Thanks for your work"),
        ("paragraph", f"<script>go()</script> — {MASK}"),
    ]
    (tangled,) = prose.blocks("{{a|" * 5000 + "[[User:Ada]]", {}, [])
    assert tangled.runs[0].text == "{{a|" * 5000 + MASK


def test_politeness_is_imported_trained_and_scored(corpus, new_campaign, rows):
    given = [row.values for row in read_rows(corpus / "people/politeness.jsonl.xz")]
    known = [row for row in given if row["polite"] is not None]
    import_labels(campaign := new_campaign(Questionnaire.from_yaml(POLITE)), rows(*known[:800]))
    assert run_round_now(campaign).tasks_trained_on == 800
    scores = list(score_rows(campaign, read_rows(rows(*known[800:1100])[0])))
    pairs = list(zip(scores, known[800:1100], strict=True))
    assert all(score["id"] == row["id"] for score, row in pairs)
    assert sum((x["probability"]["polite"] > 0.5) == row["polite"] for x, row in pairs) > 0.75 * 300
    assert exported(campaign)[0]["votes"] == known[0]["votes"]


def test_an_export_without_text_labels_the_stored_messages(new_campaign, rows, join):
    first, second = (new_campaign(Questionnaire.from_yaml(POLITE)) for _ in range(2))
    listed = [
        {"id": 7, "text": "Thank you"},
        {"id": "7", "message_part": 1, "text": "Go away"},
        {"rev_id": 5, "text": "Thanks again"},
        {"id": "other", "rev_id": 5, "text": "Stop it"},
    ]
    for row in listed:
        import_labels(first, rows(row | {"polite": "Thank" in row["text"]}))
    for campaign in (first, second):
        import_labels(campaign, rows(*exported(first)))
        found = {x["text"]: x["polite"] for x in exported(campaign, all=True, text=True)}
        assert found == {x["text"]: "Thank" in x["text"] for x in listed}
    assert Message.objects.count() == 4


def test_an_id_without_text_must_mean_one_stored_message(new_campaign, rows):
    first, second, third = (new_campaign() for _ in range(3))
    import_tasks(first, rows({"id": 1, "text": "One"}))
    import_tasks(second, rows({"id": 1, "text": "Another"}))
    for row, problem in [
        ({"id": 1, "wiki": "testwiki"}, "several stored messages"),
        ({"id": 1, "wiki": "otherwiki"}, "from otherwiki"),
        ({"id": 2, "wiki": "testwiki"}, "text"),
        ({"id": 1}, "text"),
    ]:
        with pytest.raises(Refusal, match=problem):
            import_tasks(third, rows(row))
    assert not third.imports.exists()
    import_labels(second, rows({"id": 1, "tone": "praise"}))
    assert [(x["text"], x["tone"]) for x in exported(second, text=True)] == [
        ("Another", ["praise"])
    ]
