"""Draw a Markdown comment as GitHub would, for the README or for a look at a change.

evalbot demo --format markdown | python -m scripts.picture docs/images/comment.png
"""

import sys

import cmarkgfm
from cmarkgfm.cmark import Options

from tests.support.browser import launched

STYLE = """
body { margin: 0; font: 14px/1.5 "Noto Sans", Helvetica, Arial, sans-serif; color: #1f2328 }
main { border: 1px solid #d1d9e0; border-radius: 6px; padding: 0 16px }
h2 { font-size: 1.5em; margin: 16px 0; padding-bottom: .3em; border-bottom: 1px solid #d1d9e0 }
h3 { font-size: 1.25em; margin: 24px 0 16px }
p, ul, table, details, blockquote { margin: 0 0 16px }
ul { padding-left: 2em }
blockquote { padding: 0 1em; color: #59636e; border-left: .25em solid #d1d9e0 }
code { font: 85% monospace; background: #eff1f3; border-radius: 6px; padding: .2em .4em }
pre { background: #f6f8fa; padding: 16px; overflow: auto } pre code { background: none; padding: 0 }
table { border-collapse: collapse } th, td { border: 1px solid #d1d9e0; padding: 6px 13px }
tr:nth-child(2n) { background: #f6f8fa } a { color: #0969da }
"""


def main() -> None:
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_HARDBREAKS
    html = cmarkgfm.github_flavored_markdown_to_html(sys.stdin.read(), options=options)
    with launched() as browser:
        page = browser.new_page(viewport={"width": 840, "height": 100}, offline=True)
        page.set_content(f"<!doctype html><style>{STYLE}</style><main>{html}</main>")
        page.screenshot(path=sys.argv[1], full_page=True)


if __name__ == "__main__":
    main()
