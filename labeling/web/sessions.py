"""Django's sessions in the database, found by a prepared query."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from labeling.support.prepared import Slot, reading


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can spell a NUL, which PostgreSQL will not be asked about."""
        return key is not None and len(key) >= 8 and key.isalnum()

    def load(self) -> dict[str, Any]:
        if found := _unexpired(self.session_key, timezone.now()):
            return self.decode(found[0])
        return super().load()  # Which forgets the key.


@reading
def _unexpired(key: Slot, now: Slot) -> QuerySet[Session, str]:
    sessions = Session.objects.filter(session_key=key, expire_date__gt=now)
    return sessions.values_list("session_data", flat=True)
