"""Finding and highlighting one sentence of a page, counted as Wiki Labels counts."""

import re

from lxml.etree import SubElement
from lxml.html import HtmlElement

WHOLE_PARAGRAPH = -1
MARK_ID = "winnow-statement"
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
SENTENCE_END = re.compile(r"(?<=\.)\s+")


def find_paragraph(body: HtmlElement, section: int, paragraph: int) -> HtmlElement | None:
    """The lead is section 0, and a section's paragraphs include those of its subsections."""
    if body.find(".//section[@data-mw-section-id]") is None:
        paragraphs = _under_heading(body, section)
    else:
        paragraphs = body.findall(f".//section[@data-mw-section-id='{section}']//p")
    return paragraphs[paragraph] if paragraph < len(paragraphs) else None


def highlight(body: HtmlElement, paragraph: HtmlElement, sentence: int) -> str:
    """Returns the sentence, or nothing if the paragraph has no such one."""
    # They would give the answer away, and they hide the ends of sentences.
    for footnote in {*paragraph.find_class("reference"), *paragraph.find_class("mw-ref")}:
        if footnote is not paragraph:
            footnote.drop_tree()
    text = paragraph.text_content().strip()
    sentences, index = (
        ([text], 0) if sentence == WHOLE_PARAGRAPH else (SENTENCE_END.split(text), sentence)
    )
    if index >= len(sentences) or body not in paragraph.iterancestors():
        return ""
    for impostor in body.findall(f".//*[@id='{MARK_ID}']"):
        impostor.set("id", "")
    paragraph.clear(keep_tail=True)
    paragraph.text = " ".join([*sentences[:index], ""])
    mark = SubElement(paragraph, "mark", id=MARK_ID)
    mark.text, mark.tail = sentences[index], " ".join(["", *sentences[index + 1 :]])
    return sentences[index]


def _under_heading(body: HtmlElement, section: int) -> list[HtmlElement]:
    """For HTML that does not mark its sections."""
    paragraphs, number, level = [], 0, HEADINGS[-1]  # Any heading ends the lead.
    for element in body.iter("p", *HEADINGS):
        if element.tag == "p":
            paragraphs += [element] if number >= section else []
        elif (number := number + 1) == section:
            level = str(element.tag)
        elif number > section and str(element.tag) <= level:
            break
    return paragraphs
