"""An admin's page for a campaign's form: its YAML, beside what volunteers will see."""

from pathlib import PurePath
from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from labeling.errors import Refusal
from labeling.forms.changes import change_form
from labeling.forms.controls import Controls
from labeling.forms.files import read_messages
from labeling.forms.notation import check_size
from labeling.models import Membership, Role
from labeling.talk.cold_start import other_labels
from labeling.web.access import Request, requires
from labeling.wikilabels.forms import MAX_REPLY_BYTES, ReadForm, read_form


@require_http_methods(["GET", "POST"])
@requires(Role.ADMIN)
def edit_form(request: Request, member: Membership) -> HttpResponse:
    """Only "save" changes the campaign. An upload fills the editor, to be read over first."""
    campaign, action = member.campaign, request.POST.get("action")
    text = request.POST.get("yaml", campaign.form.questionnaire.to_yaml())
    context: dict[str, Any] = {"campaign": campaign, "has_labels": other_labels(campaign).exists()}
    try:
        if action == "upload":
            read = read_upload(request.FILES.getlist("files"))
            text = read.questionnaire.to_yaml()
        else:
            read = read_form(text.replace("\r\n", "\n").encode())
        context |= {"controls": Controls(read.questionnaire.localised()), "notes": read.notes}
        if action == "save":
            change_form(campaign, read.questionnaire, by=member.user)
            messages.success(request, " ".join([_("The form is saved."), *read.notes]))
            return redirect("campaign-form", campaign.pk)
    except Refusal as refusal:
        context["problem"] = refusal
    template = "setup/_form_preview.html" if request.htmx else "setup/form.html"
    return render(request, template, context | {"yaml": text})


def read_upload(files: "list[UploadedFile[bytes]]") -> ReadForm:
    """One form, and any of Wiki Labels' message files, each named for its language."""
    check_size(sum(file.size or 0 for file in files), MAX_REPLY_BYTES)
    by_path = {PurePath(file.name or ""): file.read() for file in files}
    definitions = [path for path in by_path if path.suffix != ".json" or len(by_path) == 1]
    if len(definitions) != 1:
        raise Refusal(_("Choose one YAML file, with any JSON files of its translations."))
    text = by_path.pop(definitions[0])
    return read_form(text, read_messages(by_path))
