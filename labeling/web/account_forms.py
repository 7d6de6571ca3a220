from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    SetPasswordForm,
    UserCreationForm,
    UsernameField,
)
from django.utils.translation import gettext_lazy as _

from labeling.community.identities import count_attempt, forgive_attempts
from labeling.errors import Refusal
from labeling.models import User

PASSWORD_HINT = _("At least 8 characters, and not a common one.")


class NameField(UsernameField):
    def to_python(self, value: Any) -> str | None:
        self.empty_value = ""  # The column may be null, which UsernameField does not expect.
        return super().to_python(value)


class JoinForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": NameField}

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["password1"].help_text = PASSWORD_HINT


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        name = self.cleaned_data.get("username")
        if not (name and self.cleaned_data.get("password")):
            return self.cleaned_data
        _count(name)
        cleaned = super().clean()
        forgive_attempts(name)
        return cleaned


class NameForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": NameField}
        widgets = {"username": forms.TextInput({"dir": "auto"})}

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        others = User.objects.exclude(pk=self.instance.pk)
        if "username" in self.changed_data and others.filter(username__iexact=name).exists():
            raise forms.ValidationError(_("Someone already has this name."))
        return name


class PasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    current = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    field_order = ["current"]

    def __init__(self, user: User, data: Any, *, came_by_link: bool) -> None:
        super().__init__(user, data)
        self.fields["new_password1"].help_text = PASSWORD_HINT
        self.fields["new_password2"].help_text = ""
        if came_by_link or not user.has_usable_password():
            del self.fields["current"]

    def clean_current(self) -> None:
        _count(str(self.user))
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("This is not your current password."))
        forgive_attempts(str(self.user))


def _count(name: str) -> None:
    try:
        count_attempt(name)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal), code="throttled") from refusal
