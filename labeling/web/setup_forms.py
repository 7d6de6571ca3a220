"""Starting a campaign, and changing its settings."""

from pathlib import PurePath
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from labeling import lifecycle
from labeling.built_in_forms import BUILT_IN_FORMS, DEFAULT_FORM
from labeling.errors import Refusal
from labeling.models import Campaign, User
from labeling.questions import MAX_FORM_BYTES, Questionnaire


class OverlapForm(forms.Form):
    labels_per_task = forms.IntegerField(
        label=_("Labels for each edit"), initial=1, min_value=1, max_value=100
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
        names = "name", "wiki", "new_wiki"
        return [self[name] for name in names if name in self.fields]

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
        text = file.read(MAX_FORM_BYTES + 1) if file else given.get("yaml", "").encode()
        self.form_name, self.questionnaire = DEFAULT_FORM, BUILT_IN_FORMS[DEFAULT_FORM]
        if text.strip():
            self.form_name = PurePath(file.name).stem if file else "custom"
            try:
                self.questionnaire = Questionnaire.from_yaml(text)
            except Refusal as refusal:
                self.add_error("yaml_file" if file else "yaml", str(refusal))

    def start(self) -> Campaign:
        given = self.cleaned_data
        address = given.get("new_wiki")
        return lifecycle.start_campaign(
            self.user,
            lifecycle.register_wiki(self.user, address) if address else given["wiki"],
            given["name"],
            questionnaire=self.questionnaire,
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
        label=_("Edits in a volunteer’s set"), min_value=1, max_value=10_000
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
