"""An invented wiki about the country of Keldmark, for trying Winnow without a dump."""

WIKI_NAME = "practicewiki"
