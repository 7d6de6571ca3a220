from django.db import models

from labeling.models.campaigns import Wiki


class Lexicon(models.Model):
    """Sentiment scores that an admin supplied, in place of the built-in ones."""

    wiki = models.OneToOneField(Wiki, models.CASCADE, primary_key=True, related_name="lexicon")
    digest = models.CharField(max_length=64)
    scores = models.BinaryField()

    def __str__(self) -> str:
        return f"lexicon of wiki {self.pk}"
