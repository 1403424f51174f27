from playwright.sync_api import expect

from tests.support.browser import assert_fits


def test_the_docs_page_works_offline_and_calls_the_api(visit, match):
    page = visit("/api/v1/docs/", phone=True)
    operation = page.locator("#operations-matches-listMatches")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text(match.pk)
    assert_fits(page)
