"""Makes the editors' grammar from the lexer's patterns. After a change of keywords: python editors/textmate.py"""

import json
from pathlib import Path

from cardlang.dsl.syntax.highlighting import PATTERNS

FILE = Path(__file__).parent / "vscode" / "cardlang.tmLanguage.json"
KEYWORD, DECLARING = "keyword.control", "storage.type"


def rule(pattern, *scopes):
    """A TextMate rule. A single scope applies to the whole match, and several apply to its groups in order."""
    if len(scopes) == 1:
        return {"match": PATTERNS[pattern], "name": f"{scopes[0]}.cardlang"}
    groups = {str(group): {"name": f"{scope}.cardlang"} for group, scope in enumerate(scopes, 1) if scope}
    return {"match": PATTERNS[pattern], "captures": groups}


def grammar():
    code = [
        rule("column", None, "variable.other.property"),
        rule("phrase", KEYWORD),
        rule("value", "constant.language"),
        rule("keyword", KEYWORD),
        rule("type", "entity.name.type"),
        rule("call", "entity.name.function"),
        rule("name", "variable.other"),
        rule("number", "constant.numeric"),
        rule("operator", "keyword.operator"),
    ]
    shown = {"begin": r"\{", "end": r'\}|(?=")|$', "name": "meta.embedded.cardlang", "patterns": [{"include": "#code"}]}
    escape = {"match": r"\\.", "name": "constant.character.escape.cardlang"}
    return {
        "name": "cardlang",
        "scopeName": "source.cardlang",
        "fileTypes": ["game"],
        "patterns": [
            rule("declaration", None, DECLARING, DECLARING, None, "entity.name.function"),
            rule("leading", None, KEYWORD, KEYWORD),
            rule("comment", "comment.line.number-sign"),
            {"begin": '["“]', "end": '["”]|$', "name": "string.quoted.double.cardlang", "patterns": [escape, shown]},
            {"include": "#code"},
        ],
        "repository": {"code": {"patterns": code}},
    }


if __name__ == "__main__":
    FILE.write_text(json.dumps(grammar(), indent=2) + "\n", encoding="utf-8")
