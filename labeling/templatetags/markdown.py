"""People's words inside a Markdown card."""

import re

from django import template

from labeling.support.characters import printable

register = template.Library()

# Angle brackets are left to autoescaping, and an underscore within a word means nothing.
MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")


@register.filter
def literal(text: object) -> str:
    """On one line, where it can start no heading, link or image."""
    return MARKUP.sub(r"\\\g<0>", printable(" ".join(str(text).split())))
