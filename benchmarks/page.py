"""docs/figures.md, where each benchmark's part lies between <!-- NAME --> and <!-- /NAME -->."""

import os
import platform
import re
from pathlib import Path

from django.utils import timezone

PAGE = Path(__file__).parents[1] / "docs/figures.md"
PART = re.compile(r"^<!-- (\w+) -->$.*?^<!-- /\1 -->$", re.DOTALL | re.MULTILINE)


def names(page: Path = PAGE) -> list[str]:
    return PART.findall(page.read_text("utf-8"))


def rewrite(name: str, tables: str, page: Path = PAGE) -> None:
    stamp = f"<sub>`{name}`, {timezone.now():%Y-%m-%d}, {machine()}</sub>"
    part = f"<!-- {name} -->\n{tables.strip()}\n\n{stamp}\n<!-- /{name} -->"
    text = PART.sub(lambda old: part if old[1] == name else old[0], page.read_text("utf-8"))
    page.write_text(text, "utf-8")


def machine() -> str:
    details = Path("/proc/cpuinfo")
    model = details.exists() and re.search(r"model name\s*: (.+)", details.read_text())
    processor = model[1] if model else platform.machine()
    return f"{os.cpu_count()} cores of {processor}, Python {platform.python_version()}"
