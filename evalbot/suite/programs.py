"""The files that a command or a module name may stand for. Guesses: not all of them exist."""

import posixpath
import re
import shlex

_IMPLIED = {
    "npm": ("package.json", "package-lock.json"),
    "npx": ("package.json", "package-lock.json"),
    "yarn": ("package.json", "yarn.lock"),
    "pnpm": ("package.json", "pnpm-lock.yaml"),
    "uv": ("pyproject.toml", "uv.lock"),
    "poetry": ("pyproject.toml", "poetry.lock"),
    "pip": ("pyproject.toml",),
    "make": ("Makefile",),
}


def files_of_module(module: str) -> list[str]:
    if module.endswith(".py"):
        return [module]
    path = module if "${" in module else module.replace(".", "/")
    ends = (".py", "/__init__.py", "/__main__.py")
    return [f"{root}{path}{end}" for root in ("", "src/") for end in ends]


def files_of_command(command: str) -> list[str]:
    words = _words(command)
    folder = ""
    files: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if before in ("cd", "--app-dir"):
            folder = posixpath.join(folder, word)
        else:
            files += [posixpath.join(folder, name) for name in _files_of_word(before, word)]
    return list(dict.fromkeys(posixpath.normpath(name) for name in files if name[0] != "/"))


def _words(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:  # an open quote, which the shell will report
        return command.split()


def _files_of_word(before: str, word: str) -> list[str]:
    if before in ("-m", "--app") or re.fullmatch(r"[A-Za-z_][\w.]*:[A-Za-z_]\w*", word):
        return files_of_module(word.partition(":")[0])
    if word in _IMPLIED:
        return list(_IMPLIED[word])
    value = word.rpartition("=")[2]
    # A bare word is a program or a verb, and `.` would be the whole repository.
    is_path = re.search(r"[./]|\$\{", value) and re.search(r"[^\W\d]", value)
    is_output = before in (">", ">>")
    is_code = before == "-c" and " " in value
    return [value] if is_path and not (is_output or is_code or "://" in value) else []
