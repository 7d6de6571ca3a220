"""Migrates Label Studio's database, and makes an account for each API token that it is given."""

import sys

import django
from django.core.management import call_command


def main(tokens: list[str]) -> None:
    from organizations.models import Organization
    from rest_framework.authtoken.models import Token
    from users.models import User

    call_command("migrate", verbosity=0)
    users = [User.objects.create_user(f"volunteer{n}@localhost") for n in range(len(tokens))]
    team = Organization.create_organization(created_by=users[0], legacy_api_tokens_enabled=True)
    User.objects.update(active_organization=team)
    for user, token in zip(users, tokens, strict=True):
        team.add_user(user)
        Token.objects.filter(user=user).update(key=token)


if __name__ == "__main__":
    django.setup()
    main(sys.argv[1:])
