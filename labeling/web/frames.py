"""The document inside a card's sandbox."""

from csp.constants import NONE, SELF
from csp.decorators import csp
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_GET

from labeling.judging.cards import item_shown_to
from labeling.kinds import kind_of
from labeling.kinds.masking import MASK, STORED_MASK
from labeling.models import Membership
from labeling.templatetags.winnow import wiki_text
from labeling.web.access import Request, members_only

# It keeps its origin so that the card's script can size it. No script runs inside.
POLICY = {
    "default-src": [NONE],
    "style-src": [SELF],
    "base-uri": [NONE],
    "form-action": [NONE],
    "frame-ancestors": [SELF],
    "sandbox": ["allow-same-origin"],
}


@require_GET
@csp(POLICY)
@xframe_options_sameorigin
@members_only
def frame(request: Request, member: Membership, item_id: int) -> HttpResponse:
    campaign, item = member.campaign, item_shown_to(member, item_id)
    if item is None:
        raise Http404
    html = kind_of(campaign).framed(item, campaign.wiki).replace(STORED_MASK, wiki_text(MASK))
    return render(request, "kinds/framed.html", {"wiki": campaign.wiki, "html": mark_safe(html)})
