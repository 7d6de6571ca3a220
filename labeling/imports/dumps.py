"""Pools from dumps. The files are read twice: to find reverts and choose, then for the diffs."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.imports import parts
from labeling.models import Campaign, Import, Job, Wiki
from labeling.sources.api import queries
from labeling.sources.choices import Choice, choose
from labeling.sources.dumps import in_history_order, read_all, read_site
from labeling.sources.pairing import diff_entries
from labeling.sources.revisions import Revision
from labeling.sources.sampling import PoolRules
from labeling.sources.sites import Site
from labeling.store import hiding, history, pools, wikis
from labeling.support.progress import Progress, Stage, silent


def import_dumps(
    campaign: Campaign,
    paths: Sequence[Path],
    rules: PoolRules = PoolRules(),
    progress: Progress = silent,
    job: Job | None = None,
) -> Import:
    """No edit is stored until every file has been read through. A `job` shares out the files."""
    wiki, paths = campaign.wiki, in_history_order(paths)
    sites = checked_sites(wiki, paths)
    shared = job if len(paths) > 1 else None
    revisions = (
        parts.survey(shared, paths, progress) if shared else read_all(paths, progress, Stage.SURVEY)
    )
    choice = _choose(campaign, revisions, rules)
    pools.refuse_unknowable_overlap(campaign, choice)
    for site in sites:
        wikis.remember(wiki, site)
    hiding.erase_hidden(wiki, choice.hidden)

    needed = history.refresh_edits(wiki, choice.entries, choice.sample)
    if shared and choice.has_text:
        parts.store_diffs(shared, paths, needed, choice.sample, progress)
    elif choice.has_text:
        with closing(read_all(paths, progress, Stage.DIFFS)) as texts:
            history.store_edits(wiki, diff_entries(needed, texts), choice.sample)
    # What is left is in a stub dump, and waits for its text.
    waiting = history.unstored(wiki, needed)
    history.store_edits(wiki, ((entry, None) for entry in waiting), choice.sample)
    return pools.add_sample(campaign, choice, rules, sources=pools.describe_files(paths))


def checked_sites(wiki: Wiki, paths: Sequence[Path]) -> list[Site]:
    """What each dump says of its wiki, which must be this one."""
    sites = [read_site(path) for path in paths]
    for path, site in zip(paths, sites, strict=True):
        _check_site(wiki, site, path)
    return sites


def _check_site(wiki: Wiki, site: Site, path: Path) -> None:
    """Revision ids mean nothing on another wiki. Some old dumps tell only their host."""
    is_named = site.wiki_name != site.host
    theirs, ours = (
        (site.wiki_name, wiki.site_id or wiki.name) if is_named else (site.host, wiki.host)
    )
    if theirs and ours and theirs != ours:
        raise Refusal(
            _("%(path)s: this dump is from %(theirs)s, but the campaign is on %(ours)s.")
            % {"path": path, "theirs": theirs, "ours": ours}
        )
    wiki.host = wiki.host or site.host[:255]


def _choose(campaign: Campaign, revisions: Iterator[Revision], rules: PoolRules) -> Choice:
    wiki = campaign.wiki
    if rules.needs_accounts and wikis.known_api(wiki):
        with wikis.connect(wiki) as client:
            return choose(wiki.name, revisions, rules, look_up=partial(queries.accounts, client))
    if rules.trusted_groups:
        raise Refusal(_("Dumps do not tell editors’ groups. Give the wiki’s address with --api."))
    return choose(wiki.name, revisions, rules)
