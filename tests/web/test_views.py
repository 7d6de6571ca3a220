"""Pages, raw data and sessions, from a file to the browser and back to an export."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect
from sklearn.metrics import roc_auc_score

from labeling.errors import Refusal
from labeling.imports.lists import import_labels, import_tasks
from labeling.intake import intake_of
from labeling.judging import queue, reviews
from labeling.judging.cards import displays
from labeling.kinds import markup, statements
from labeling.kinds.masking import MASK, STORED_MASK, Masker
from labeling.kinds.views import kind_of_view
from labeling.learning.scoring import score_rows
from labeling.models import Item, Role, Wiki
from labeling.sources.files import read_rows
from labeling.store import hiding
from labeling.store.features import stored_features
from tests.browsing import saved, shown
from tests.builders import is_vandalism
from tests.volunteers import GOOD, exported, work

HOSTILE = """
<meta http-equiv="refresh" content="0; url=/leak"><base href="/leak/">
<link rel="stylesheet" href="/leak"><style>@import "/leak"</style>
<script>top.hacked = true</script><img src="/leak" onerror="top.hacked = true" alt="A tern">
<svg onload="top.hacked = true"><image href="/leak"/></svg><iframe src="/leak"></iframe>
<video poster="/leak"></video><object data="/leak"></object><table background="/leak"></table>
<form action="/leak"><input autofocus onfocus="top.hacked = true"><button>Send</button></form>
<math><mtext><table><mglyph><style><img src=/leak onerror="top.hacked = true"></style>
</table></math>
<p style="background: url(/leak)"><a href="javascript:top.hacked = true">Run</a>
<a href="/leak" target="_top" ping="/leak">Leave</a></p>
"""


@pytest.fixture
def listed(make_campaign, write):
    def listed(view, rows, revisions=0):
        campaign = make_campaign(revisions)
        if view != campaign.view:
            campaign = make_campaign(0, view=view, kind=kind_of_view(view))
        is_table = isinstance(rows, str)
        content = rows if is_table else "\n".join(map(json.dumps, rows))
        import_tasks(campaign, [write(content, "rows.csv" if is_table else "rows.jsonl")])
        return campaign

    return listed


def cards(campaign, in_full=False):
    task_ids = list(campaign.tasks.order_by("pk").values_list("pk", flat=True))
    return list(displays(campaign, task_ids, in_full=in_full).values())


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        ("", ""),
        ("<html><head><title>T</title></head><body><p>One</body></html>Two", "<p>OneTwo</p>"),
        ('<p class="a" style="color: red" onclick="x()">Text', '<p class="a">Text</p>'),
        ('a&#1;<img alt="&lt;b>&#2;">b', 'a<span class="winnow-image">&lt;b&gt;</span>b'),
        ('<i style="display: none">Unseen</i>Seen', "Seen"),
        ('<a href="#note">1</a><a href="//example.org">2</a>', '<a href="#note">1</a><a>2</a>'),
        ('<a href="/wiki/Benutzer:Ada">A.</a>', f"<span>{STORED_MASK}</span>"),
        ('<a href="./Special:Contributions/10.0.0.1">x</a>', f"<span>{STORED_MASK}</span>"),
        (f'<b class="{STORED_MASK}">By Grace</b>', f"<b>By {STORED_MASK}</b>"),
        ("<frameset><frame src=x></frameset>", ""),
        ("<body hidden><?php x ?><!-- y -->Text", "Text"),
    ],
)
def test_html_is_reduced_to_what_is_read(html, kept):
    assert markup.render(html, Masker({"2": "Benutzer"}, author="Grace", mentioned=[])) == kept


def test_html_that_is_cut_short_says_so():
    assert markup.sanitise(markup.parse("<div>" * 300 + "Lost")).endswith("</div><p>[…]</p>")


@pytest.mark.parametrize(
    "html",
    [
        "<p>Lead.</p><h2>A</h2><p>First.</p><h3>B</h3><p>%s</p><h2>C</h2><p>Last.</p>",
        '<section data-mw-section-id="1"><p>First.</p><section><p>%s</p></section></section>',
    ],
)
def test_a_statement_is_counted_past_subsections_and_footnotes(html):
    body = markup.parse(html % 'One.<sup class="reference">[1]</sup> <b>Two</b> &lt;2. Three.')
    assert statements.find_paragraph(body, 1, 2) is None
    paragraph = statements.find_paragraph(body, 1, 1)
    assert statements.highlight(body, paragraph, 3) == ""
    assert statements.highlight(body, paragraph, 1) == "Two <2."
    assert '<p>One. <mark id="winnow-statement">Two &lt;2.</mark> Three.</p>' in markup.sanitise(
        body
    )


@pytest.mark.parametrize(
    ("view", "row", "problem"),
    [
        ("PageAsOfRevision", {"id": 1}, "there is no rev_id"),
        ("ParsedWikitext", {"wikitext": ["a"]}, "is not text"),
        ("RenderedHTML", {"html": "x" * 5_000_001}, "over 5,000,000 bytes"),
        ("UnsourcedStatement", {"revision": 1, "section_index": -1}, "is below 0"),
        ("MultiDiffToPrevious", {"rev_ids": []}, "rev_ids is empty"),
        ("MultiDiffToPrevious", {"rev_ids": [1, "x"]}, "'x', which is not a number"),
        ("MultiDiffToPrevious", {"rev_ids": "1 " * 5000}, "over 1,000 edits"),
        ("MultiDiffToPrevious", {"rev_ids": [1], "wiki": "frwiki"}, "is from frwiki"),
    ],
)
def test_a_faulty_row_is_refused(listed, view, row, problem):
    with pytest.raises(Refusal, match=f"line 1: .*{problem}"):
        listed(view, [row])
    assert not Item.objects.exists()


def test_raw_data_is_blind_and_comes_back_unchanged(listed, write):
    withheld = {"user": "Adalind", "wasReverted": True, "damaging": True}
    row = {"id": 7, "text": "<b>Thanks, Adalind", "meta": {"ores_score": 0.9, "size": 3}} | withheld
    campaign = listed("SomeOtherView", [row, {"text": "x" * 9000}])
    first, long = cards(campaign)
    visible = {"id": 7, "text": f"<b>Thanks, {MASK}", "meta": {"size": 3}}
    assert json.loads(first.record, strict=False) == visible
    assert (long.is_shortened, cards(campaign, in_full=True)[1].is_shortened) == (True, False)
    rows = exported(campaign, all=True)
    assert [next(iter(each)) for each in rows] == ["id", "id"]
    assert [key for key in row if rows[0].get(key) != row[key]] == ["damaging"]  # No verdict yet.
    labelled = "\n".join(json.dumps(each | {"spam": True}) for each in rows)
    import_labels(campaign, [write(labelled, "back.jsonl")], renames={"spam": "damaging"})
    assert [each["damaging"] for each in exported(campaign, all=True)] == [True, True]


@pytest.mark.parametrize(
    ("view", "row"),
    [
        ("RenderedHTML", lambda n: {"id": n, "html": "<h2>A</h2><p>Text</p>" * (n % 10)}),
        ("View", lambda n: {"id": n, "sections": n % 10}),
    ],
)
def test_a_model_learns_from_structure_and_from_numbers(listed, write, view, row):
    campaign = listed(view, map(row, range(100, 120)))
    seeds = "\n".join(json.dumps(row(n) | {"damaging": n % 10 < 4}) for n in range(60))
    import_labels(campaign, [write(seeds, "seeds.jsonl")])
    unseen = write("\n".join(json.dumps(row(n)) for n in (201, 208)), "unseen.jsonl")
    short, long = score_rows(campaign, read_rows(unseen))
    assert (short["id"], long["id"]) == (201, 208)
    assert short["probability"]["damaging"] > 0.5 > long["probability"]["damaging"]


def test_a_model_learns_from_sessions(listed, write):
    campaign = listed("MultiDiffToPrevious", [{"rev_ids": [1, 2]}], 120)
    rows = [
        {"rev_ids": [n, n + 1], "damaging": is_vandalism(n) or is_vandalism(n + 1)}
        for n in range(2, 119)
    ]
    seeds, unseen = (
        write(json.dumps(part), f"{len(part)}.json") for part in (rows[:90], rows[92:])
    )
    import_labels(campaign, [seeds])
    scores = [each["probability"]["damaging"] for each in score_rows(campaign, read_rows(unseen))]
    assert roc_auc_score([row["damaging"] for row in rows[92:]], scores) > 0.8


def test_sessions_are_read_as_people_save_them(listed):
    cells = ['"[1, 2, 3]"', '"1,2,3"', "1|2|3", "1 2 3 3", "4", "\"['5', '6']\""]
    campaign = listed(
        "MultiDiffToPrevious", "\n".join(["user_id,rev_ids", *(f"9,{c}" for c in cells)]), 40
    )
    assert [each["rev_ids"] for each in exported(campaign, all=True)] == [[1, 2, 3], [4], [5, 6]]
    assert [each.count for each in cards(campaign)] == [3, 1, 2]


def test_real_sessions_are_read(make_campaign, corpus):
    campaign = make_campaign(0, view="MultiDiffToPrevious", kind="session")
    path = corpus / "wikilabels/files/enwiki.human_labeled_sessions.2k_2018.json"
    sessions = [intake_of(campaign).read(row, campaign).rev_ids for row in read_rows(path)]
    assert sessions == [each["rev_ids"] for each in json.loads(path.read_text())]


def test_a_long_session_is_cut_short_and_follows_erasures(listed):
    campaign = listed("MultiDiffToPrevious", [{"rev_ids": list(range(1, 31))}], 40)
    assert [len(cards(campaign, in_full)[0].edits) for in_full in (False, True)] == [10, 30]
    hiding.erase_hidden(campaign.wiki, dict.fromkeys(range(1, 30), False))
    features = campaign.tasks.get().item.features
    assert (
        cards(campaign)[0].count == stored_features(campaign).named_values(features)["edits"] == 1
    )
    hiding.erase_hidden(campaign.wiki, {30: False})
    assert (cards(campaign), campaign.tasks.get().state) == ([], "withdrawn")


def test_a_frame_is_served_to_those_who_see_its_card(listed, join, client_of):
    campaign = listed("RenderedHTML", [{"html": f"<p>Page {n}</p>"} for n in range(30)])
    other = listed("RenderedHTML", [{"html": "Another campaign's"}])
    volunteer, reviewer = join(campaign), join(campaign, "Rita", Role.REVIEWER)
    hand = queue.deal(volunteer)
    dealt, undealt = campaign.tasks.get(pk=hand[0]), campaign.tasks.exclude(pk__in=hand).first()

    def get(member, task):
        return client_of(member).get(reverse("frame", args=[campaign.pk, task.item_id]))

    response = get(volunteer, dealt)
    assert dealt.data["html"] in response.text
    policy = set(response["Content-Security-Policy"].split("; "))
    assert policy >= {"default-src 'none'", "sandbox allow-same-origin", "form-action 'none'"}
    asked = [(volunteer, undealt), (reviewer, undealt), (reviewer, other.tasks.get())]
    assert [get(*each).status_code for each in asked] == [404, 200, 404]
    hiding.erase(Item.objects.filter(tasks=dealt))
    assert get(volunteer, dealt).status_code == 404


@pytest.mark.parametrize(
    ("view", "row", "words"),
    [
        ("RenderedHTML", {"html": "Terns"}, "<iframe"),
        ("View", {"text": "<Terns>"}, "&lt;Terns&gt;"),
        ("MultiDiffToPrevious", {"rev_ids": [2, 3], "note": "Terns"}, "Edit 2 of 2"),
    ],
)
def test_every_page_that_shows_a_task_shows_these(listed, join, client_of, view, row, words):
    campaign = listed(view, [row], 10)
    admin = join(campaign, role=Role.ADMIN)
    (task_id,) = work(admin, answer=lambda _: GOOD)
    client = client_of(admin)
    for name in ("revisit", "review"):
        assert words in client.get(reverse(name, args=[campaign.pk, task_id])).text
    history = client.get(reverse("history", args=[campaign.pk])).text
    assert reverse("revisit", args=[campaign.pk, task_id]) in history


def test_review_and_practice_leave_out_an_erased_edit(listed, join, client_of):
    campaign = listed("MultiDiffToPrevious", [{"rev_ids": [7, 2, 5]}], 10)
    admin = join(campaign, role=Role.ADMIN)
    (task_id,) = work(admin, answer=lambda _: GOOD)
    reviews.decide_task(admin, campaign.tasks.get(), GOOD, explanation="Facts.", gold="practice")
    hiding.erase_hidden(campaign.wiki, {2: False})
    for name, number in [("review", task_id), ("practice", 1)]:
        shown = client_of(admin).get(reverse(name, args=[campaign.pk, number])).context["card"]
        assert shown["item"] == cards(campaign, in_full=True)[0]
        assert shown["item"].count == 2


@pytest.mark.django_db(transaction=True)
def test_hostile_html_does_nothing(listed, join, open_page):
    page = open_page(join(listed("RenderedHTML", [{"html": HOSTILE}])))
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.reload()
    frame = page.frame_locator(".card:visible iframe")
    for words in ("A tern", "Send", "Run", "Leave"):
        frame.get_by_text(words).click()
    assert page.evaluate("window.hacked") is None
    assert [url for url in requests if "leak" in url] == []
    assert Axe().run(page).violations_count == 0


@pytest.mark.django_db(transaction=True)
def test_keys_scroll_and_answer_a_page(listed, join, open_page):
    filler = "<p>Terns dive.</p>" * 80
    html = f'{filler}<mark id="winnow-statement">Here</mark>{filler}'
    campaign = listed("RenderedHTML", [{"id": n, "html": html} for n in range(3)])
    Wiki.objects.update(language="ar")
    page = open_page(join(campaign))
    frame = page.frame_locator(".card:visible iframe")
    expect(page.frame_locator(".card[hidden] iframe >> nth=0").locator("mark")).to_be_attached()
    expect(frame.locator("html")).to_have_attribute("dir", "rtl")
    answered = []
    for _ in range(2):
        expect(frame.locator("mark")).to_be_in_viewport()
        frame.locator("mark").click()
        page.keyboard.press("End")
        expect(frame.locator("p").last).to_be_in_viewport()
        answered.append(shown(page))
        page.keyboard.press("1")
    expect(frame.locator("mark")).to_be_in_viewport()
    page.keyboard.press("End")
    expect(frame.locator("p").last).to_be_in_viewport()
    assert sorted(saved(page)) == sorted(answered)
