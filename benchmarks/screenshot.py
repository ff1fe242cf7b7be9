"""Retake docs/images/explain.png. Needs playwright and pillow, and chromium on the PATH.

python -m benchmarks.screenshot [ENGINE]
"""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from gaokao_mc import Solver, read_exam, write_report

ROOT = Path(__file__).parents[1]


def main(engine: str = "fused") -> None:
    verdicts = Solver(engine=engine).solve(read_exam(ROOT / "data/exams/sample.txt"))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "sample.html")
        write_report(verdicts, report, title="高三语文现代文阅读练习（解析版）")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-lcd-text"])
        page = browser.new_page(viewport={"width": 1180, "height": 760}, reduced_motion="reduce")
        page.goto(report.as_uri())
        page.locator(".option.wrong").first.hover()
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(ROOT / "docs/images/explain.png", optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
