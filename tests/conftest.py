import json
import os
from itertools import count

import pytest
from django.test import Client

from labeling.campaigns.setup import create_campaign
from labeling.imports.dumps import import_dumps
from labeling.models import Membership, Role, User
from labeling.sources.sampling import PoolRules
from tests.builders import dump, eventful_history, page
from tests.requirements import ROOT, require

pytest_plugins = [
    "tests.browsing",
    "tests.live.servers",
    "tests.live.oauth_provider",
    "tests.repeatability",
    "tests.sites",
]


@pytest.fixture(scope="session")
def corpus():
    folder = (ROOT / os.environ.get("WINNOW_CORPUS", "../shared/data")).resolve()
    require(folder.is_dir(), "WINNOW_CORPUS does not name a folder of real data")
    return folder


@pytest.fixture
def write(tmp_path):
    numbers = count(1)

    def write(content, name=None):
        path = tmp_path / (name or f"dump-{next(numbers)}.xml")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def write_rows(write):
    return lambda rows, name=None: write("\n".join(map(json.dumps, rows)), name)


@pytest.fixture
def make_campaign(db, write):
    numbers = count(1)

    def make_campaign(revisions=40, *, rules=PoolRules(), **options):
        campaign = create_campaign(wiki="testwiki", name=f"Terns {next(numbers)}", **options)
        history = eventful_history(revisions) if isinstance(revisions, int) else revisions
        if history:
            import_dumps(campaign, [write(dump(page(history)))], rules)
        campaign.refresh_from_db()
        return campaign

    return make_campaign


@pytest.fixture
def campaign(make_campaign):
    return make_campaign()


@pytest.fixture
def join(db):
    def join(campaign, name="Vera", role=Role.VOLUNTEER):
        user = User.objects.get_or_create(username=name)[0]
        return Membership.objects.create(campaign=campaign, user=user, role=role)

    return join


@pytest.fixture
def volunteer(campaign, join):
    return join(campaign)


@pytest.fixture
def admin(campaign, join):
    return join(campaign, "Olga", Role.ADMIN)


@pytest.fixture
def client_of():
    def client_of(member, **options):
        client = Client(**options)
        client.force_login(getattr(member, "user", member))
        return client

    return client_of
