"""Invented talk pages."""

from datetime import timedelta

from tests.builders import START, Rev, dump, page

WELCOME = "== Hi ==\nGlad to have you with us, {}.\n* Read [[Help:Start]]<!-- Template:Welcome -->"
WARNING = "== Stop ==\nDo not blank pages such as {}.<!-- Template:uw-delete2 -->"


def signed(text, name, minute):
    moment = START + timedelta(minutes=minute)
    stamp = f"{moment:%H:%M}, {moment.day} {moment:%B %Y} (UTC)"
    return f"{text} [[Benutzer:{name}|{name}]] ([[Benutzer Diskussion:{name}|talk]]) {stamp}"


def talk_page(revisions, owner="Nia", id=2):
    return page(revisions, id=id, title=f"Benutzer Diskussion:{owner}", namespace=3)


def busy_wiki(count):
    """A third each of welcomes, warnings and questions, one to each user."""
    wordings = WELCOME, WARNING, "Where did you read about {}?"
    return dump(
        *(
            talk_page([Rev(n, signed(wordings[n % 3].format(f"U{n}"), "Ada", n))], f"U{n}", n)
            for n in range(1, count + 1)
        )
    )
