"""What commands say of their work."""

from django.utils.translation import gettext as _

from labeling.models import Import, Round


def describe_import(report: Import) -> str:
    lines = [_("Edits found: %s.") % f"{report.eligible:,}"]
    if report.reverted_for_damage:
        lines.append(_("Reverted for damage: %s.") % f"{report.reverted_for_damage:,}")
    for reason, count in report.exclusions:
        lines.append(
            _("Left out, %(reason)s: %(count)s.") % {"reason": reason, "count": f"{count:,}"}
        )
    if report.labelled:
        lines.append(_("Labels added: %s.") % f"{report.labelled:,}")
    counts = {"id": report.campaign_id, "added": f"{report.added:,}"}
    return "\n".join([*lines, _("Tasks added to campaign %(id)d: %(added)s.") % counts])


def describe_round(done: Round) -> str:
    facts = {"number": done.number, "count": done.tasks_trained_on, "strategy": done.strategy}
    return _("Round %(number)d: %(count)d labelled tasks, ranked by %(strategy)s.") % facts
