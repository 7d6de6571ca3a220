"""The parts of an edit summary that MediaWiki writes itself."""

import re

HEADING = re.compile(r"^== *(.+?) *==$", re.MULTILINE)


def automatic_summary(old: str, new: str) -> str:
    if not new:
        return "[[WP:AES|←]]Blanked the page"
    if len(new) * 10 < len(old):
        return f'[[WP:AES|←]]Replaced content with "{new}"'
    return ""


def with_section(summary: str, old: str, new: str) -> str:
    """Prefixes the summary with the section's name, if the edit stays within one."""
    old_parts, new_parts = HEADING.split(old), HEADING.split(new)
    if len(old_parts) != len(new_parts):
        return summary
    changed = [place for place, part in enumerate(old_parts) if part != new_parts[place]]
    # The parts are the lead, then headings and bodies by turns.
    if len(changed) != 1 or changed[0] == 0 or changed[0] % 2:
        return summary
    return f"/* {old_parts[changed[0] - 1]} */ {summary}".rstrip()
