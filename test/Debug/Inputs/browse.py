"""Opens a profile's page in Chromium, uses it, and prints what it then shows.

browse.py PAGE
"""

import html
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BEFORE = "<script>let errors = 0; addEventListener('error', () => ++errors)</script>"
AFTER = r"""<script>{
  const log = [];
  const all = selector => [...document.querySelectorAll(selector)];
  const show = (name, selector) => all(selector).forEach(node =>
    log.push(`${name}: ${(node.innerText ?? node.textContent).replace(/\s+/g, " ")}`));
  const showChoice = name => {
    show(`${name} source`, "#source .chosen");
    show(`${name} instruction`, "#assembly .current");
    show(`${name} footer`, "#selection");
  };

  show("kernel", "h1");
  show("figures", "#figures");
  show("finding", ".finding");
  show("compared", "#compared:not([hidden]) :is(h2, tr, p)");
  show("limit", "#limit");
  show("roofline", "#roofline .label");
  show("pressure", "#peak");
  show("file", "#files button");
  show("notice", "#notice:not([hidden])");
  show("line", "#source .row:not(.head)");
  show("access", "#accesses tr:has(td)");
  showChoice("opens at");
  all("#assembly .live").find(row => / st/.test(row.innerText.replace(/\s/g, " "))).click();
  showChoice("clicked");
  all("#assembly")[0].dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowDown"}));
  show("down", "#assembly .current");

  log.push(`errors: ${errors}, planted: ${all("#planted").length + Boolean(window.planted)}, ` +
           `loaded: ${performance.getEntriesByType("resource").length}`);
  document.body.replaceChildren(Object.assign(document.createElement("pre"),
                                              {textContent: log.join("\n")}));
}</script>"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        text = Path(sys.argv[1]).read_text(encoding="utf-8")
        page.write_text(text.replace("<body>", "<body>" + BEFORE, 1) + AFTER, encoding="utf-8")
        # Chromium's sandbox cannot start as root, or in most containers.
        command = ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run"]
        command += ["--disable-background-networking", "--disable-component-update"]
        command += [f"--user-data-dir={folder}", "--window-size=1400,900", "--dump-dom"]
        done = subprocess.run(
            [*command, page.as_uri()], capture_output=True, encoding="utf-8", timeout=120
        )
    if not (log := re.search("<body><pre>(.*)</pre>", done.stdout, re.DOTALL)):
        sys.exit(f"the page could not be used\n{done.stderr}")
    print(html.unescape(log[1]))


if __name__ == "__main__":
    main()
