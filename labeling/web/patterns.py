"""An admin's page for what a wiki's messages are read with."""

from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from labeling.errors import Refusal
from labeling.imports.uploads import on_disk
from labeling.models import Change, Kind, Lexicon, Membership, Role, Wiki
from labeling.talk import lexicons
from labeling.web.access import Request, requires


class PhrasesField(forms.CharField):
    widget = forms.Textarea({"rows": 6, "dir": "auto", "spellcheck": "false"})

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, required=False, max_length=10_000)

    def clean(self, value: Any) -> list[str]:
        lines = (line.strip() for line in super().clean(value).splitlines())
        return list(dict.fromkeys(filter(None, lines)))


class PatternsForm(forms.Form):
    welcome = PhrasesField(_("Welcomes"))
    warning = PhrasesField(_("Warnings"))
    barnstar = PhrasesField(_("Barnstars"))
    policy = PhrasesField(_("Policies"))


class LexiconForm(forms.Form):
    file = forms.FileField(label=_("SentiWordNet’s file"), max_length=100)


@require_http_methods(["GET", "POST"])
@requires(Role.ADMIN)
def patterns(request: Request, member: Membership) -> HttpResponse:
    campaign, action = member.campaign, request.POST.get("action")
    if campaign.kind != Kind.MESSAGE:
        raise Http404
    current = lexicons.patterns_of(campaign.wiki).as_dict()
    initial = {kind: "\n".join(phrases) for kind, phrases in current.items()}
    form = PatternsForm(request.POST if action == "save" else None, initial=initial)
    upload = LexiconForm(request.POST, request.FILES) if action == "upload" else LexiconForm()
    try:
        if _act(campaign.wiki, action, form, upload):
            Change.log(campaign, member.user, Change.Action.WORDS)
            return redirect("patterns", campaign.pk)
    except Refusal as refusal:
        upload.add_error("file", str(refusal))
    has_lexicon = Lexicon.objects.filter(wiki=campaign.wiki).exists()
    context = {"campaign": campaign, "form": form, "upload": upload, "has_lexicon": has_lexicon}
    return render(request, "campaigns/patterns.html", context)


def _act(wiki: Wiki, action: str | None, form: PatternsForm, upload: LexiconForm) -> bool:
    if form.is_valid():
        lexicons.set_patterns(wiki, form.cleaned_data)
    elif upload.is_valid():
        file = upload.cleaned_data["file"]
        with on_disk(file.name, file.chunks()) as path:
            lexicons.import_lexicon(wiki, path)
    elif action == "reset":
        lexicons.set_patterns(wiki, {})
    elif action == "remove":
        lexicons.remove_lexicon(wiki)
    else:
        return False
    return True
