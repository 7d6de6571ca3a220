"""Signs of a wiki's stock messages, as phrases that an admin can edit.

A phrase is a whole name: `Template:uw-*`, `WP:NPOV`, `File:*barnstar*`. In double quotes it is
sought anywhere in a line of the wording instead. `*` stands for any text, `_` for a space, and
case is ignored.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from typing import Self

from learner.messages import wikitext


@dataclass(frozen=True)
class Patterns:
    policy: Sequence[str] = ()
    warning: Sequence[str] = ()
    welcome: Sequence[str] = ()
    barnstar: Sequence[str] = ()

    @classmethod
    def of(cls, stored: Mapping[str, Iterable[str]] | None) -> "Patterns":
        """A kind that is not stored keeps its default phrases."""
        own = {kind: tuple(phrases) for kind, phrases in (stored or {}).items() if kind in KINDS}
        return replace(DEFAULT, **own)

    def as_dict(self) -> dict[str, list[str]]:
        return {kind: list(phrases) for kind, phrases in asdict(self).items()}

    def found_in(self, text: str) -> set[str]:
        return self.matching(wikitext.names(text), wikitext.wording(text))

    def matching(self, names: Iterable[str], wording: str) -> set[str]:
        named, worded = "\n".join(set(names)), wikitext.folded(wording)
        return {
            kind
            for kind, phrases in self._phrases.items()
            if any(phrase.is_in(worded if phrase.is_quoted else named) for phrase in phrases)
        }

    @cached_property
    def _phrases(self) -> dict[str, list["Phrase"]]:
        return {
            kind: [Phrase.of(phrase) for phrase in getattr(self, kind) if phrase.strip('*"_ ')]
            for kind in KINDS
        }


@dataclass(frozen=True)
class Phrase:
    parts: tuple[str, ...]  # What lies between the wildcards. A line break ties one to an end.
    is_quoted: bool

    @classmethod
    def of(cls, phrase: str) -> Self:
        if quoted := re.fullmatch(r'"(.+)"', phrase.strip()):
            return cls(tuple(wikitext.folded(quoted[1]).split("*")), is_quoted=True)
        return cls(tuple(f"\n{wikitext.page_name(phrase)}\n".split("*")), is_quoted=False)

    def is_in(self, lines: str) -> bool:
        if self._longest not in lines:
            return False
        return any(self._fits(f"\n{line}\n") for line in lines.split("\n"))

    def _fits(self, line: str) -> bool:
        """Each part's earliest place is its best, so nothing is ever tried twice."""
        position = 0
        for part in self.parts:
            if (position := line.find(part, position)) < 0:
                return False
            position += len(part)
        return True

    @cached_property
    def _longest(self) -> str:
        return max(self.parts, key=len).strip("\n")


def _phrases(lines: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for phrase in re.split(r"[;\n]", lines) if phrase.strip())


KINDS = tuple(field.name for field in fields(Patterns))
DEFAULT = Patterns(
    policy=_phrases("""
        Wikipedia:* policy; Wikipedia:*policies*; Wikipedia:*guidelines; Wikipedia:Five pillars
        Wikipedia:*Manual of Style*; MOS:*; Wikipedia:Neutral point of view; Wikipedia:Notability*
        Wikipedia:Verifiability; Wikipedia:No original research; Wikipedia:*reliable sources
        Wikipedia:Citing sources; Wikipedia:Biographies of living persons; Wikipedia:Copyright*
        Wikipedia:What Wikipedia is not; Wikipedia:Conflict of interest; Wikipedia:External links
        Wikipedia:Consensus; Wikipedia:Civility; Wikipedia:No personal attacks; Wikipedia:Spam
        Wikipedia:Assume good faith; Wikipedia:Edit warring; Wikipedia:Disruptive editing
        Wikipedia:Vandalism; Wikipedia:Sock*puppetry; Wikipedia:Criteria for speedy deletion
        Wikipedia:Non-free content*; Wikipedia:Signatures; Wikipedia:Article titles
        WP:5P; WP:NPOV; WP:UNDUE; WP:N; WP:GNG; WP:V; WP:OR; WP:NOR; WP:SYNTH; WP:RS; WP:CITE
        WP:BLP; WP:COPYVIO; WP:NOT*; WP:NNH; WP:COI; WP:EL; WP:CON; WP:CIVIL; WP:NPA; WP:SPAM
        WP:AGF; WP:EW; WP:3RR; WP:BRD; WP:DE; WP:VAND; WP:SOCK; WP:CSD; WP:NFCC; WP:MOS*; WP:BP
        WP:BLOCK*; WP:BAN; WP:CANVAS*; WP:OWN; WP:FRINGE; WP:INVOLVED
    """),
    warning=_phrases("""
        Template:uw-*; Template:test; Template:test0*; Template:test1*; Template:test2*
        Template:test3*; Template:test4*; Template:test5*; Template:blatantvandal*; Template:bv
        Template:3RR*; Template:*/Warnings/*; File:Stop hand*; File:Stop x nuvola*
        "please stop vandali"; "if you continue to vandali"; "the next time you vandali"
        "you may be blocked from editing"; "you will be blocked from editing"
        "you have been blocked from editing"; "this is your last warning"
        "this is your only warning"; "this is your final warning"
        "your recent edits*not appear*constructive"; "your test worked, and*has been reverted"
        "we invite everyone to contribute*to our encyclopedia"; "please stop adding nonsense"
    """),
    welcome=_phrases("""
        Template:welcome*; Template:w-basic; Template:w-graphical; Template:w-short
        Template:w-screen; Template:Teahouse*invitation*
        "welcome to wikipedia*thank you for your contributions"
        "hope you like the place and decide to stay"; "hope you enjoy editing here"
        "welcome to cham*wikipedia"; "te doy la bienvenida"
    """),
    barnstar=_phrases("""
        Template:*barnstar*; File:*barnstar*; File:WikiChevrons*; Template:WikiLove*
        "a barnstar for you"; "a kitten for you"; "a cookie for you"
    """),
)
