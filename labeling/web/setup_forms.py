"""Starting a campaign, and changing its settings."""

from pathlib import PurePath
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from labeling.campaigns import lifecycle
from labeling.errors import Refusal
from labeling.forms.built_in import DEFAULT_FORM, built_in_names
from labeling.forms.files import load_form
from labeling.kinds.views import KIND_OF_VIEW, RAW_DATA
from labeling.models import Campaign, User
from labeling.wikilabels.forms import MAX_REPLY_BYTES, ReadForm, read_form

DEFAULT_VIEW = "DiffToPrevious"


def _forms() -> list[tuple[str, str]]:
    return [(name, name) for name in built_in_names()]


def _views() -> list[tuple[str, Any]]:
    return [
        (view, _("Raw data") if view == RAW_DATA else f"{kind.label} ({view})")
        for view, kind in KIND_OF_VIEW.items()
    ]


class OverlapForm(forms.Form):
    labels_per_task = forms.IntegerField(
        label=_("Labels for each item"), initial=1, min_value=1, max_value=100
    )
    adapts_overlap = forms.BooleanField(
        label=_("Ask for another opinion only when in doubt"),
        help_text=_(
            "In place of a fixed number: on disagreement, on “unsure”, "
            "or when the model confidently disagrees."
        ),
        required=False,
    )


class NewCampaignForm(OverlapForm):
    name = forms.CharField(label=_("Campaign name"), max_length=255)
    new_wiki = forms.CharField(
        label=_("Register a wiki"),
        help_text=_("Its address, or the database name that its dumps carry, such as enwiki."),
        required=False,
        max_length=2000,
    )
    view = forms.ChoiceField(
        label=_("What volunteers see"), choices=_views, initial=DEFAULT_VIEW, required=False
    )
    built_in = forms.ChoiceField(
        label=_("Built-in form"),
        choices=_forms,
        initial=DEFAULT_FORM,
        required=False,
        widget=forms.Select(
            {"hx-get": "", "hx-target": "#asked", "hx-select": "#asked", "hx-swap": "outerHTML"}
        ),
    )
    yaml = forms.CharField(
        label=_("Paste a form in YAML"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "dir": "ltr", "spellcheck": "false"}),
    )
    yaml_file = forms.FileField(label=_("Or upload one"), required=False, max_length=100)

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user, known = user, lifecycle.wikis_open_to(user)
        if not user.is_site_admin:
            del self.fields["new_wiki"]
        if known or not user.is_site_admin:
            self.fields["wiki"] = forms.ModelChoiceField(
                known, label=_("Wiki"), empty_label=None, required=not user.is_site_admin
            )

    @property
    def basics(self) -> list[forms.BoundField]:
        names = "name", "wiki", "new_wiki", "view"
        return [self[name] for name in names if name in self.fields]

    @property
    def ready_made(self) -> list[forms.BoundField]:
        return [self["built_in"]]

    @property
    def own_form(self) -> list[forms.BoundField]:
        return [self["yaml"], self["yaml_file"]]

    @property
    def overlap(self) -> list[forms.BoundField]:
        return [self["labels_per_task"], self["adapts_overlap"]]

    def clean(self) -> None:
        given = self.cleaned_data
        if self.user.is_site_admin and not (given.get("wiki") or given.get("new_wiki")):
            self.add_error("new_wiki", _("Choose a wiki, or register one."))
        file = given.get("yaml_file")
        text = file.read(MAX_REPLY_BYTES + 1) if file else given.get("yaml", "").encode()
        self.form_name = given.get("built_in") or DEFAULT_FORM
        self.read = ReadForm(load_form(self.form_name)[1].questionnaire)
        if text.strip():
            self.form_name = PurePath(file.name).stem if file else "custom"
            try:
                self.read = read_form(text)
            except Refusal as refusal:
                self.add_error("yaml_file" if file else "yaml", str(refusal))

    def start(self) -> Campaign:
        given = self.cleaned_data
        address = given.get("new_wiki")
        return lifecycle.start_campaign(
            self.user,
            lifecycle.register_wiki(self.user, address) if address else given["wiki"],
            given["name"],
            questionnaire=self.read.questionnaire,
            view=given["view"] or DEFAULT_VIEW,
            form_name=self.form_name,
            labels_per_task=given["labels_per_task"],
            adapts_overlap=given["adapts_overlap"],
        )


class SettingsForm(OverlapForm):
    name = forms.CharField(label=_("Campaign name"), max_length=255)
    instructions = forms.CharField(
        label=_("Instructions"),
        help_text=_("What volunteers should know, with examples of hard cases."),
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 6, "dir": "auto"}),
    )
    info_url = forms.URLField(
        label=_("Page about the campaign"), required=False, max_length=2000, assume_scheme="https"
    )
    is_published = forms.BooleanField(
        label=_("Published"),
        help_text=_("Anyone who is signed in and qualifies may join, without an invitation."),
        required=False,
    )
    required_edits = forms.IntegerField(
        label=_("Edits required on the wiki"), min_value=0, max_value=10**9
    )
    required_group = forms.CharField(
        label=_("Group required on the wiki"), required=False, max_length=255
    )
    weighs_votes = forms.BooleanField(
        label=_("Weigh votes by each person’s reliability"),
        help_text=_("Otherwise the majority decides, unless you ask only when in doubt."),
        required=False,
    )
    tasks_per_assignment = forms.IntegerField(
        label=_("Items in a volunteer’s set"), min_value=1, max_value=10_000
    )

    @property
    def groups(self) -> list[tuple[Any, list[forms.BoundField]]]:
        names = [
            (_("About"), ["name", "instructions", "info_url"]),
            (_("Who may join"), ["is_published", "required_edits", "required_group"]),
            (
                _("Labels"),
                ["labels_per_task", "adapts_overlap", "weighs_votes", "tasks_per_assignment"],
            ),
        ]
        return [(title, [self[name] for name in group]) for title, group in names]

    def clean_instructions(self) -> str:
        return str(self.cleaned_data["instructions"]).replace("\r\n", "\n")


class CloneForm(forms.Form):
    copy_name = forms.CharField(label=_("Name of the copy"), max_length=255)
