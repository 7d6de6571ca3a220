from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from labeling.models import ApiToken, User


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        tokens = ApiToken.objects.opened_by(key).filter(user__is_active=True)
        if token := tokens.select_related("user").first():
            return token.user, token
        raise AuthenticationFailed(_("This token is unknown or was revoked."))
