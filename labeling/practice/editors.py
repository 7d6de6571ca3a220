"""Who makes an edit."""

import zlib
from dataclasses import dataclass

from labeling.practice.chance import Chance

# Percentages of regulars, newcomers and logged-out editors. They overlap so that an author
# does not give the answer away.
CROWDS = {
    "anyone": (55, 15, 30),
    "regular": (100, 0, 0),
    "blunderer": (10, 40, 50),
    "vandal": (0, 27, 73),
}
DOCUMENTATION_NETWORKS = ("192.0.2", "198.51.100", "203.0.113")


@dataclass(frozen=True)
class Editor:
    name: str
    id: int | None = None  # None for an IP address.


def account(name: str) -> Editor:
    return Editor(name, zlib.crc32(name.encode()) % 9_000_000 + 1)


def pick_editor(crowd: str, chance: Chance) -> Editor:
    """Someone from one of the CROWDS, or else the bot of that name."""
    if crowd not in CROWDS:
        return account(crowd)
    [kind] = chance.choices(("regular", "newcomer", "logged out"), CROWDS[crowd])
    if kind == "regular":
        return account(chance.phrase("regular"))
    if kind == "newcomer":
        return account(chance.fill("$name_start$name_end"))
    if chance.happens(0.3):
        return account(f"~2026-{chance.randrange(10_000, 40_000)}-{chance.randrange(10, 100)}")
    if chance.happens(0.25):
        groups = (f"{chance.randrange(0x10000):X}" for _ in range(6))
        return Editor(":".join(("2001:DB8", *groups)))
    return Editor(f"{chance.choice(DOCUMENTATION_NETWORKS)}.{chance.randrange(1, 255)}")
