"""Newcomers, from a real MediaWiki."""

from labeling.forms.built_in import BUILT_IN_FORMS
from labeling.imports.lists import import_tasks
from labeling.imports.newcomers import import_dumps, import_wiki
from labeling.intake import intake_of
from labeling.newcomers.roster import newcomers_of
from labeling.sources.sampling import PoolRules
from labeling.support.progress import silent
from learner.sampling import lot
from tests.live.servers import PASSWORD, Editor

FORM = {"form_name": "newcomer", "questionnaire": BUILT_IN_FORMS["newcomer"]}


def sign_up(wiki, name):
    admin = wiki.admin
    admin.do(
        "createaccount",
        username=name,
        password=PASSWORD,
        retype=PASSWORD,
        createreturnurl=wiki.api,
        createtoken=admin.token("createaccount"),
    )
    return Editor(wiki.api, name)


def described(campaign):
    return {
        each.item.text.author: (each.user_id, each.rev_ids, each.reverted_count)
        for each in newcomers_of(campaign)
    }


def test_new_accounts_first_edits_by_api_dump_and_file(mediawiki, new_campaign, write):
    ada, bob, robot, _idle = (sign_up(mediawiki, name) for name in ("Ada", "Bob", "Robot", "Idle"))
    mediawiki.maintain("createAndPromote", "Robot", "--force", "--bot")
    good = [ada.edit("Tern", "Terns dive."), ada.edit("Gull", "Gulls steal.")]
    bad = bob.edit("Tern", "LOL")
    mediawiki.admin.edit("Tern", "Terns dive.")
    robot.edit("Auk", "Auks swim.")
    mediawiki.admin.hide(bob.edit("Skua", "A secret"), "comment")

    live = new_campaign(**FORM)
    import_wiki(live, PoolRules())
    found = described(live)
    assert {name: each[1:] for name, each in found.items()} == {"Ada": (good, 0), "Bob": ([bad], 1)}
    assert live.tasks.open().count() == 2

    small = new_campaign(**FORM)
    import_wiki(small, PoolRules(size=1))
    lots = sorted((lot("localwiki", f"user:{each[0]}"), name) for name, each in found.items())
    assert list(described(small)) == [lots[0][1]]
    assert small.tasks.get().pool_probability == lots[1][0]

    fresh = ada.edit("Gull", "Gulls steal chips.")
    listed = new_campaign(**FORM)
    import_tasks(listed, [write(f"id,rev_ids\nfirst,{good[1]} {fresh}\n", "people.csv")])
    assert not listed.tasks.open().exists()
    assert intake_of(listed).fetch_waiting(listed, silent) == {None: 1}
    assert described(listed)["Ada"][1] == [good[1], fresh]

    import_dumps(live, [write(mediawiki.dump())])
    assert described(live)["Ada"] == (found["Ada"][0], [*good, fresh], 0)
