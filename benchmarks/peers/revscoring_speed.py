"""Prints the edits a second at which ORES's features are solved, for JSON lines on standard input.

Whatever revscoring would ask a wiki for is supplied, so it asks nothing.
"""

import json
import sys
import time

from editquality.feature_lists.enwiki import damaging
from revscoring.datasources.revision_oriented import revision
from revscoring.dependencies import solve

MOMENT = "2010-01-01T00:00:00Z"


def known(edit: dict) -> dict:
    return {
        revision.text: edit["text"],
        revision.parent.text: edit["parent_text"] or "",
        revision.comment: edit["comment"] or "",
        revision.timestamp_str: MOMENT,
        revision.page.namespace.id: 0,
        revision.user.id: 1,
        revision.user.info.groups: set(),
        revision.user.info.registration_str: MOMENT,
    }


if __name__ == "__main__":
    edits = [json.loads(line) for line in sys.stdin]
    start = time.perf_counter()
    for edit in edits:
        list(solve(damaging, cache=known(edit)))
    print(len(edits) / (time.perf_counter() - start))
