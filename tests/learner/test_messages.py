import gzip
import json
import lzma

import numpy as np
import pytest

from learner import batches, model, storage
from learner.acquisition import Beliefs, rare_side
from learner.messages import wikitext
from learner.messages.facts import Message
from learner.messages.features import MessageFeatures
from learner.messages.linear import Linear
from learner.messages.patterns import DEFAULT, Patterns
from learner.messages.sentiment import read_sentiwordnet
from learner.model import Labels

FEATURES = MessageFeatures()


def packed(text, **options):
    return FEATURES.extract(Message(text, **options))


def values(text, **options):
    return FEATURES.named_values(packed(text, **options))


def table_of(texts):
    return FEATURES.table(map(packed, texts))


def fit(texts, answers):
    table = table_of(texts)
    return model.fit(Labels(table, np.array(answers)), table[:0], kind="linear")


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Hm. <!-- Template:uw-vandalism1 -->", {"warning"}),
        ("{{ subst:UW-test2 |Tern}}", {"warning"}),
        ("You '''may be [[Help:Block|blocked from editing]]'''.", {"warning"}),
        ("<!-- Template from Template:Welcomeg -->", {"welcome"}),
        ("[[Image:Tern_Barnstar.png|100px]]", {"barnstar"}),
        ("See [[WP:NPOV#Top|this]] and {{welcome}}", {"policy", "welcome"}),
        ("[[:w:en:Wikipedia:Blocking_policy]]", {"policy"}),
        ("Try [[Template:Welcome]], {{tl|uw-test1}} or <nowiki>{{welcome}}</nowiki>", set()),
        ("You are welcome to a barnstar. {{testimony}} [[WP:NORWAY]]", set()),
    ],
)
def test_default_patterns(text, kinds):
    assert DEFAULT.found_in(text) == kinds


def test_a_wikis_own_phrases_replace_only_their_kind():
    own = Patterns.of({"warning": ["Template:Avis (*)", '"bitte*hör auf"', "*", ""], "other": []})
    assert own.found_in("{{avis (1)}} {{welcome}}") == {"warning", "welcome"}
    assert own.found_in("Also BITTE, hör  auf!") == {"warning"}
    assert own.found_in("{{uw-test1}} {{avis 1}} bitte\nhör auf") == set()
    assert Patterns.of(own.as_dict()) == own


def test_many_wildcards_do_not_multiply_the_work():
    assert Patterns(warning=['"b' + "*a" * 50 + '*b"']).found_in("b" + "a" * 10_000) == set()


def test_senses_are_weighted_by_rank():
    lines = ["# Notes", "a\t1\t0.75\t0\tfine#1 all_right#1\tok", "n\t2\t0\t0.6\tFine#2\tfee", "\t#"]
    assert read_sentiwordnet([*lines, "n\t3\t0\t0\ttern#1\tbird"]) == {"fine": (0.5, 0.2)}


@pytest.mark.parametrize("line", ["good,1", "a\t1\tnan\t0\tx#1\t", "a\t1\t0\t1\tx#0\t", "# Empty"])
def test_another_file_is_not_taken_for_sentiwordnet(line):
    with pytest.raises(ValueError, match="SentiWordNet's"):
        read_sentiwordnet([line])


def test_the_real_sentiwordnet(corpus):
    with gzip.open(corpus / "people/SentiWordNet_3.0.0.txt.gz", "rt") as lines:
        lexicon = read_sentiwordnet(lines)
    assert (len(lexicon), lexicon["good"]) == (30_821, (0.531, 0.001))


def test_sentiment_follows_the_lexicon_and_negation():
    assert values("Good work")["positive"] == pytest.approx(0.475)
    own = {"good": (0.75, 0.25)}
    assert values("Good work", lexicon=own)["positive"] == 0.5
    negated = values("It isn't very good", lexicon=own)
    assert (negated["positive"], negated["negative"]) == (0, 0.25)


def test_patterns_are_features():
    assert values("{{aviso}}")["warning_pattern"] == 0
    assert values("{{aviso}}", patterns=Patterns(warning=["Template:Aviso"]))["warning_pattern"]


@pytest.mark.parametrize(
    "form",
    [
        "Nice. --[[User:{0}|{0}]] ([[User talk:{0}|talk]]) 1{1}:05, {1} {2} 2015 (UTC)",
        "Schön. [[Benutzer:{0}|{0}]] ([[BD:{0}|Disk]]) 1{1}:05, {1}. {2} 2015 (CEST)",
        "Bien. [[Utilisateur:{0}|{0}]] {1} {2} 2015 à 1{1}:05 (CET)",
        "Hello, {0}, and welcome. {{{{ping|{0}}}}} 10.0.0.{1}",
        "Ask [[User:{0}]], since {0} knows.",
    ],
)
def test_names_and_times_are_not_features(form):
    assert packed(form.format("Ada", 1, "May")) == packed(form.format("Grace Hopper", 2, "June"))


def test_a_link_before_a_signature_is_kept():
    found = values("Read [[WP:NPOV]] [[User:Ada|Ada]] 10:05, 1 May 2015 (UTC)")
    assert (found["policy_pattern"], found["links"]) == (1, 1)


@pytest.mark.parametrize("piece", ["[[", "{{a", "<!--", "<a ", "1", "[[a]]", "Hi Ab ", "é\n", " "])
def test_huge_messages_are_stored_small(piece):
    assert len(packed(piece * 500_000)) < 2000


def test_entities_are_read_and_endless_ones_survived():
    assert wikitext.wording("a&amp;b &#" + "9" * 5000 + ";").startswith("a&b &#99")


def test_a_closing_template_is_seen_however_long_the_message():
    assert values("word " * wikitext.LONGEST + "{{uw-test1}}")["warning_pattern"] == 1


def test_messages_without_words_can_be_learned_from():
    assert fit(["", " "], [True, False]).probability(table_of(["", "Hi"])) == pytest.approx(
        [0.5, 0.5], abs=0.02
    )


def test_any_script_is_learned_and_survives_storage():
    fitted = fit(
        ["谢谢你的贡献", "非常感谢", "请停止破坏", "不要再破坏了"], [True, True, False, False]
    )
    new = table_of(["谢谢", "停止破坏"])
    thanks, warning = fitted.probability(new)
    assert thanks > 0.5 > warning
    assert storage.loads(storage.dumps(fitted)).probability(new).tolist() == [thanks, warning]


def test_a_repeated_template_waits_for_a_later_batch():
    stock = "Please do not add unsourced claims to articles, as you did to {}. It has been undone."
    pool = table_of([stock.format("Tern"), stock.format("Puffin"), "Thanks for the map!"])
    assert batches.spread(np.arange(3), pool, 3).tolist() == [0, 2, 1]


@pytest.mark.parametrize(("others", "best"), [(0.02, 0), (0.45, 1)])
def test_rare_side_leans_only_where_an_answer_is_rare(others, best):
    table = table_of(["Thanks"] * 10)
    beliefs = Beliefs(fit(["Thanks", "Stop"], [True, False]), Labels(table, np.array([])), table)
    beliefs.probability = np.array([0.65, 0.5, *[others] * 8])
    assert rare_side(beliefs, np.random.default_rng(0)).argmax() == best


@pytest.mark.parametrize(("stern", "learns"), [(4, True), (0, False)])
def test_clear_unlabelled_messages_teach_new_words_unless_one_sided(stern, learns):
    texts, answers = ["Thanks, great work", "Stop this vandalism"] * 4, np.array([True, False] * 4)
    fitted, linear = fit(texts, answers), Linear(0)
    pool = ["Thanks, great work, bravo"] * 4 + ["Stop this vandalism, pfui"] * stern
    rows, unlabelled, new = (fitted.encode(table_of(t)) for t in (texts, pool, ["bravo", "zilch"]))
    linear.fit(rows, answers, np.ones(8), unlabelled)
    bravo, unknown = linear.log_odds(new)
    assert (bravo - unknown > 0.02) == learns


def test_politeness_is_learned(corpus):
    with lzma.open(corpus / "people/politeness.jsonl.xz") as lines:
        rows = [row for row in map(json.loads, lines) if row["polite"] is not None]
    texts, answers = ([row[key] for row in rows] for key in ("text", "polite"))
    said = fit(texts[:1500], answers[:1500]).probability(table_of(texts[1500:])) > 0.5
    assert np.mean(said == answers[1500:]) > 0.84
