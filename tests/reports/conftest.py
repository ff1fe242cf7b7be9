import shutil
from dataclasses import replace

import pytest


@pytest.fixture(scope="session")
def verdicts(vote_solver, sample_questions):
    return vote_solver.solve(sample_questions)


@pytest.fixture(scope="session")
def disputed_verdicts(vote_solver, sample_questions):
    """Real verdicts whose confidence is raised against the keys of the second and, further, the fifth question."""
    result = vote_solver.solve(sample_questions, explain=True)
    for position, confidence in ((1, 0.8), (4, 0.95)):
        answer = result[position].answer
        question = replace(sample_questions[position], answer="B" if answer == "A" else "A")
        chances = dict.fromkeys("ABCD", (1 - confidence) / 3) | {answer: confidence}
        result[position] = replace(vote_solver.solve(question, explain=True), confidence=confidence, chances=chances)
    return result


@pytest.fixture(scope="package")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Opens a file, and fails the test if the page raises an error or asks for anything else."""
    pages, trouble = [], []

    def open_(path, **options):
        page = browser.new_page(reduced_motion="reduce", **options)
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
        page.goto(path.as_uri())
        pages.append(page)
        return page

    yield open_
    for page in pages:
        page.close()
    assert not trouble
