"""The manual as the tests read it: its pages, with their examples, links and quoted code."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Example:
    page: str
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"


@dataclass(frozen=True)
class Page:
    path: Path
    text: str
    examples: tuple[Example, ...]
    spans: tuple[str, ...]  # Code inside sentences and tables.
    links: tuple[str, ...]
    anchors: frozenset[str]


@cache
def pages():
    """By file name."""
    return {it.name: _read(it) for it in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def examples(*languages, page=None):
    return [
        example
        for each in pages().values()
        for example in each.examples
        if page in (None, example.page) and (not languages or example.language in languages)
    ]


def example_with(page, words):
    found = [it for it in examples(page=page) if words in it.text]
    assert len(found) == 1, f"tests/manual expects one example in {page} with {words!r}"
    return found[0]


def code_spans(markdown):
    return tuple(it.content for it in _inline(_parse(markdown)) if it.type == "code_inline")


def _read(path):
    text = path.read_text(encoding="utf-8")
    tokens = _parse(text)
    titles = [tokens[at + 1] for at, it in enumerate(tokens) if it.type == "heading_open"]
    return Page(
        path,
        text,
        examples=tuple(
            Example(path.name, it.map[0] + 1, it.info.strip() or "text", it.content)
            for it in tokens
            if it.type in ("fence", "code_block")
        ),
        spans=code_spans(text),
        links=tuple(
            filter(None, (it.attrGet("href") or it.attrGet("src") for it in _inline(tokens)))
        ),
        anchors=frozenset(map(_anchor, titles)),
    )


def _parse(markdown):
    return MarkdownIt().enable("table").parse(markdown)


def _inline(tokens):
    return [child for token in tokens for child in token.children or ()]


def _anchor(title):
    """As GitHub makes it."""
    words = "".join(it.content for it in title.children)
    return re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
