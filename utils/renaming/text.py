"""Renames the target in paths and in text."""

import re

OLD = "MyGPU"
COLUMNS = 80
BANNER = re.compile(r"^(/[/*]===-- .*?) ?-*(\*- C\S* -\*-)?(===(?://|\*\\))$", re.MULTILINE)
BOXED = re.compile(r"^(\|\* .*?) *(\*\|)$", re.MULTILINE)


def rename(text: str, name: str) -> str:
    forms = {OLD: name, OLD.lower(): name.lower(), OLD.upper(): name.upper()}
    return re.sub("|".join(forms), lambda match: forms[match[0]], text)


def fit_banner(match: re.Match[str]) -> str:
    end = (match[2] or "") + match[3]
    return f"{match[1]} ".ljust(COLUMNS - len(end), "-") + end


def rename_contents(text: str, name: str) -> str:
    """Also mends the articles before the name, and the width of the comments that open a file."""
    if OLD.lower() not in text.lower():
        return text
    if name[0] in "AEIO":
        text = re.sub(rf"\b([Aa])( `?(?:{OLD}|{OLD.lower()}-))", r"\1n\2", text)
    text = BANNER.sub(fit_banner, rename(text, name))
    return BOXED.sub(lambda match: match[1].ljust(COLUMNS - 2) + match[2], text)
