"""What counts as a message, and whose it is."""

import pytest

from labeling.sources.dumps import read_revisions
from labeling.sources.files import read_rows
from labeling.sources.messages import in_histories, on_page
from labeling.sources.signatures import Signatures
from learner.messages.patterns import DEFAULT
from tests.builders import HIDDEN, NAMESPACES, Rev, dump
from tests.talk import signed, talk_page

NAMES = {str(key): name for key, name in NAMESPACES.items()}
FIRST = signed("== Terns ==\nThanks for the new map of the colonies.", "Ada", 1)
REPLY = signed(":Could you add a source?", "Bo", 2)
UNSIGNED = "Where are the gulls in all this?"
SIGNED_FOR = signed('<small class="autosigned">Unsigned, left by', "Bo", 3) + "</small>"


@pytest.fixture
def extract(write):
    def extract(*revisions, owner="Nia"):
        read = read_revisions(write(dump(talk_page(revisions, owner))))
        found = (each for _revision, each in in_histories(read, NAMES) if isinstance(each, list))
        return [(each.rev_id, each.sender, each.text) for posted in found for each in posted]

    return extract


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ([f"{FIRST}\n{REPLY}"], [REPLY]),
        ([f"{FIRST} {REPLY}"], [REPLY]),
        ([f"{FIRST}\n\n{UNSIGNED}"], [UNSIGNED]),
        ([f"{FIRST.replace('new', 'fine')}\n{REPLY}"], [REPLY]),
        ([FIRST.replace("colonies", "colony")], []),
        (["\n".join(reversed(FIRST.split("\n")))], []),
        ([f"{FIRST}\n{signed('Copied from elsewhere.', 'Cy', -9000)}"], []),
        ([f"{FIRST}\n{signed('Back from my archive.', 'Bo', -9000)}"], []),
        ([f"{FIRST}\n[[de:Benutzer:Nia]]"], []),
        (["#REDIRECT [[Benutzer Diskussion:Mia]]"], []),
        ([f"{FIRST}\n{UNSIGNED}", FIRST, f"{FIRST}\n{UNSIGNED}"], [UNSIGNED]),
        ([f"{FIRST}\n{UNSIGNED}", f"{FIRST}\n{UNSIGNED} {SIGNED_FOR}"], [UNSIGNED]),
        ([f"{FIRST}\n{UNSIGNED}", f"{FIRST}\n{UNSIGNED}\n{SIGNED_FOR}"], [UNSIGNED]),
        ([HIDDEN, f"{FIRST}\nSECRET"], []),
    ],
)
def test_only_the_added_comment_is_a_message(extract, later, expected):
    revisions = [Rev(1, FIRST), *(Rev(n, text, "Bo") for n, text in enumerate(later, 2))]
    assert extract(*revisions) == [(1, "Ada", FIRST), *((2, "Bo", text) for text in expected)]


def test_owners_and_archives_send_nothing(extract):
    assert extract(Rev(1, FIRST), owner="Ada") == []
    assert extract(Rev(1, FIRST), owner="Nia/Archive 1") == []


def test_a_second_copy_of_a_template_is_whole(extract):
    one, two = (signed("== Note ==\nPlease stop.\nThank you.", "Ada", n) for n in (1, 2))
    assert extract(Rev(1, one), Rev(2, f"{one}\n\n{two}"))[1] == (2, "Ada", two)


def test_a_page_that_arrives_whole_is_split(extract):
    whole = "\n".join([FIRST, signed(":Gladly.", "Nia", 2), REPLY])
    assert extract(Rev(900, whole, "Mover")) == [(900, "Ada", FIRST), (900, "Bo", REPLY)]


@pytest.mark.parametrize(
    "stamp",
    ["01:02, 1. Jan. 2020 (CET)", "1 janvier 2020 à 01:02 (CET)", "2020年1月1日 (水) 00:02 (UTC)"],
)
def test_local_dates_tell_new_comments_from_old(extract, stamp):
    new = f"Danke! [[Benutzer:Old name|Old name]] {stamp}"
    old = new.replace("2020", "2011")
    assert extract(Rev(1, FIRST), Rev(2, f"{FIRST}\n{new}", "Bo"))[1:] == [(2, "Bo", new)]
    assert extract(Rev(1, FIRST), Rev(2, f"{FIRST}\n{old}", "Bo"))[1:] == []


def test_welcomes_and_warnings_on_real_pages(corpus):
    counts, found = {}, []
    for row in read_rows(corpus / "people/user-talk-pages.jsonl.xz"):
        messages = on_page(row.text("text"), "", Signatures({}))
        counts[row.text("id")] = len(messages)
        found += [
            (row.text("id"), kind, each.sender, f"{each.timestamp:%Y-%m-%d %H:%M}")
            for each in messages
            for kind in sorted(DEFAULT.found_in(each.text) & {"welcome", "warning"})
        ]
    assert counts == {
        "687428034": 51,
        "692726230": 26,
        "692730409": 79,
        "j34jhon": 4,
        "omoyoyo": 12,
    }
    assert found == [
        ("687428034", "welcome", "Johnuniq", "2015-09-25 22:57"),
        ("687428034", "warning", "38.95.108.244", "2015-10-01 08:20"),
        ("j34jhon", "welcome", "XLinkBot", "2015-10-30 06:03"),
        ("j34jhon", "warning", "XLinkBot", "2015-10-30 06:03"),
        ("j34jhon", "welcome", "HostBot", "2015-10-30 17:21"),
        ("omoyoyo", "welcome", "Thehotwheelsguy99", "2015-10-24 14:42"),
        ("omoyoyo", "warning", "ClueBot NG", "2015-10-31 16:28"),
        ("omoyoyo", "warning", "CAPTAIN RAJU", "2015-11-16 19:30"),
        ("omoyoyo", "warning", "Cahk", "2015-11-17 04:50"),
        ("omoyoyo", "warning", "McGeddon", "2015-11-17 09:25"),
        ("omoyoyo", "warning", "McGeddon", "2015-11-17 10:47"),
        ("omoyoyo", "warning", "DiscantX", "2015-11-17 12:22"),
        ("omoyoyo", "warning", "JamesBWatson", "2015-11-17 13:54"),
    ]
