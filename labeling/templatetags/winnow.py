import json
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from labeling.community.activity import Contribution, contribution
from labeling.forms import controls
from labeling.forms.questions import Answers
from labeling.kinds.layout import Piece, Row
from labeling.kinds.masking import MASK
from labeling.models import Campaign, Membership, Wiki
from learner.diff import Op

register = template.Library()

RIGHT_TO_LEFT = {
    *("ar", "arc", "ary", "arz", "azb", "ckb", "dv", "fa", "glk", "he", "ks", "lrc", "mzn"),
    *("nqo", "pnb", "ps", "sd", "skr", "ug", "ur", "yi"),
}
BOLD_LENGTH = 200  # A longer change is easy to find, and tiring to read in bold.


@register.filter
def wiki_text(text: str) -> SafeString:
    """Escaped, with a chip wherever a name was masked."""
    escaped = escape(text)
    if MASK not in text:
        return escaped
    chip = format_html('<span class="masked">{}</span>', _("editor"))
    return mark_safe(escaped.replace(MASK, chip))


@register.filter
def as_fields(answers: Answers | None, campaign: Campaign) -> str:
    """Answers as the page's form fields, in JSON. No answers is a skip."""
    if answers is None:
        return json.dumps({"skip": "1"})
    return json.dumps(controls.as_fields(campaign.form.questionnaire, answers))


@register.inclusion_tag("_answers.html")
def answer_badges(campaign: Campaign, answers: Answers) -> dict[str, Any]:
    """By the name of the shortcut that gives them, or else question by question."""
    form = campaign.form.questionnaire.localised()
    judged = [question.name for question in form.questions if question.is_judgment]
    fitting = (s for s in form.shortcuts if all(s.answers.get(n) == answers.get(n) for n in judged))
    shortcut = next(fitting, None) if judged else None
    badges = [(shortcut.tone, shortcut.label)] if shortcut else []
    for question, (label, words) in zip(form.questions, form.describe(answers), strict=True):
        is_worth_saying = not shortcut if question.is_judgment else answers.get(question.name)
        if is_worth_saying:
            badges.append(("neutral", f"{label}{':' if label[-1:].isalnum() else ''} {words}"))
    return {"badges": badges}


@register.simple_tag
def contribution_of(member: Membership) -> Contribution | None:
    return contribution(member)


@register.filter
def direction(wiki: Wiki) -> str:
    if not wiki.language:
        return "auto"
    return "rtl" if wiki.language.partition("-")[0] in RIGHT_TO_LEFT else "ltr"


@register.filter
def byte_change(change: int) -> str:
    sign = "+" if change > 0 else "−" if change else ""
    return ngettext("%s byte", "%s bytes", abs(change)) % (sign + intcomma(abs(change)))


@register.simple_tag
def diff_side(row: Row, side: str) -> SafeString:
    """The new side carries the removals too: a phone shows it alone, as an inline diff."""
    pieces = (piece for piece in row.pieces if side == "new" or piece.op != Op.ADDED)
    return mark_safe("".join(map(_piece, pieces)))


def _piece(piece: Piece) -> str:
    html: str = wiki_text(piece.head)
    if piece.op == Op.KEPT:
        gap = '<span class="ellipsis"> … </span>' if piece.omitted else ""
        return f"{html}{gap}{wiki_text(piece.tail)}"
    if piece.omitted:
        note = ngettext("%s more character", "%s more characters", piece.omitted)
        html += format_html('<span class="gap">{}</span>', note % intcomma(piece.omitted))
        html += wiki_text(piece.tail)
    elif piece.head.isspace():
        html = html.replace("\n", '<span class="line-break"></span>\n')
    # Not every screen reader announces these two elements.
    tag, says = ("del", _("removed:")) if piece.op == Op.REMOVED else ("ins", _("added:"))
    is_long = piece.omitted or len(piece.head) > BOLD_LENGTH
    return f'<{tag} data-says="{escape(says)}"{" data-long" if is_long else ""}>{html}</{tag}>'
