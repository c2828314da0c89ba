"""Holds the editors' lists of keywords to grammar/builtins.def, and with --update rewrites them."""

import argparse
import re
import sys
from difflib import unified_diff
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# Each look of the table, with its group in Neovim. In VS Code, it is the pattern whose comment is "keywords: LOOK".
VIM_GROUPS = {
    "names_type": "ssfDeclaration",
    "names_routine": "ssfDeclaration",
    "names_value": "ssfDeclaration",
    "modifier": "ssfDeclaration",
    "conditional": "ssfControl",
    "logic": "ssfControl",
    "control": "ssfControl",
    "command": "ssfStatement",
    "constant": "ssfConstant",
}


def words_by_look() -> dict[str, list[str]]:
    table = (ROOT / "grammar/builtins.def").read_text(encoding="utf-8")
    words: dict[str, list[str]] = {look: [] for look in VIM_GROUPS}
    for word, look in re.findall(r'^SSF_(?:STATEMENT|KEYWORD)\(\s*"(\w+)",\s*\w+,\s*(\w+)', table, re.MULTILINE):
        if look not in words:
            sys.exit(f"grammar/builtins.def: `{word}` has the look `{look}`; write one of {', '.join(words)}")
        words[look].append(word)
    return words


def replace_once(pattern: str, replacement: str, text: str) -> str:
    text, count = re.subn(pattern, replacement, text, flags=re.MULTILINE)
    if count != 1:
        sys.exit(f"an editor's grammar has {count} places that match {pattern}, and should have one")
    return text


def for_neovim(text: str, words: dict[str, list[str]]) -> str:
    lines = "".join(f"syntax keyword {VIM_GROUPS[look]} {' '.join(some)}\n" for look, some in words.items())
    return replace_once(r"(^syntax keyword .*\n)+", lines, text)


def for_vscode(text: str, words: dict[str, list[str]]) -> str:
    for look, some in words.items():
        before = rf'("comment": "keywords: {look}",\s*"match": ".*?\((?:\?:)?)'
        text = replace_once(before + r"[a-z_|]+\)", rf"\g<1>{'|'.join(some)})", text)
    return text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true")
    options = parser.parse_args()
    words = words_by_look()
    differences: list[str] = []
    for name, rewrite in [("neovim/syntax/ssf.vim", for_neovim), ("vscode/syntaxes/ssf.tmLanguage.json", for_vscode)]:
        path = ROOT / "editors" / name
        text = path.read_text(encoding="utf-8")
        wanted = rewrite(text, words)
        if options.update:
            path.write_text(wanted, encoding="utf-8")
        else:
            differences += unified_diff(text.splitlines(True), wanted.splitlines(True), name, "builtins.def", n=0)
    if differences:
        print("".join(differences) + "Run: python3 scripts/editor_keywords.py --update")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
