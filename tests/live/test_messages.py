"""Messages from a real MediaWiki."""

import json

from labeling.forms.built_in import BUILT_IN_FORMS
from labeling.imports.lists import import_tasks
from labeling.imports.messages import import_dumps, import_wiki
from labeling.intake import message
from labeling.models import Item, Message
from labeling.sources.sampling import PoolRules
from labeling.store import hiding
from labeling.support.progress import silent
from tests.volunteers import exported

TALK = "User talk:Nia"


def test_messages_are_sampled_fetched_and_erased(mediawiki, new_campaign, write):
    def campaign():
        return new_campaign(view="Message", questionnaire=BUILT_IN_FORMS["message_tone"])

    def said(campaign):
        rows = (row for row in exported(campaign, all=True, text=True) if "text" in row)
        return sorted((x["rev_id"], x["sender"], x["text"].partition(" [[")[0]) for x in rows)

    admin, nia = mediawiki.admin, mediawiki.account("Nia")
    nia.edit("Tern", "Terns dive.")
    hello = admin.edit(TALK, "== Hello ==\nGood start. ~~~~")
    own = nia.edit(TALK, appendtext="\n:Thanks. ~~~~")
    rude = admin.edit(TALK, appendtext="\n::LIBEL ~~~~")
    admin.edit(f"{TALK}/Archive", "Old talk. ~~~~")
    admin.edit(TALK, "")
    expected = [(hello, "Admin", "== Hello ==\nGood start."), (rude, "Admin", "::LIBEL")]

    import_tasks(listed := campaign(), [write(json.dumps([{"rev_id": hello}, {"rev_id": own}]))])
    assert message.fetch_waiting(listed, silent) == {None: 1, "no_message": 1}
    assert said(listed) == expected[:1]
    assert import_wiki(sampled := campaign(), PoolRules()).eligible == 2
    import_dumps(dumped := campaign(), [write(mediawiki.dump())])
    assert said(sampled) == said(dumped) == expected
    assert Item.objects.exclude(features=None).count() == 2
    latest = Message.objects.get(rev_id=rude)
    assert (latest.receiver_edits, latest.namespace) == (2, 0)

    admin.hide(rude)
    assert hiding.check(sampled.wiki, hiding.due_for_checking(sampled.wiki)) == 1
    assert said(sampled) == expected[:1]
