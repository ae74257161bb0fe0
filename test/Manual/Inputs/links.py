"""links.py TREE: prints each link of the manual that leads nowhere, and each page
that the README leaves out."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

FENCED = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
CODE = re.compile(r"`[^`]*`")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
LINK = re.compile(r'(?:\]\(|src=")(?!https?:)([^#)"]*)#?([^)"]*)')


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text())


def anchors(page: Path) -> set[str]:
    """As GitHub makes them."""
    headings = HEADING.findall(prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> Iterator[tuple[Path, str]]:
    for path, anchor in LINK.findall(CODE.sub("", prose(page))):
        yield (page.parent / (path or page.name)).resolve(), anchor


def faults(tree: Path) -> Iterator[str]:
    readme, pages = tree / "README.md", sorted(tree.glob("docs/*.md"))
    for page in [readme, *pages]:
        for target, anchor in links(page):
            if not target.exists():
                yield f"{page.name}: there is no {target.name}"
            elif anchor and anchor not in anchors(target):
                yield f"{page.name}: {target.name} has no #{anchor}"
    listed = {target for target, _ in links(readme)}
    yield from (f"README.md: no link to {page.name}" for page in pages if page not in listed)


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]).resolve())) or None)
