from axe_playwright_python.base import AXE_SCRIPT

# The rule "region" is left out because it is slow, and its faults are never serious.
_SERIOUS_FAULTS = """async () => {
  // The deck's shapes are half of a page's elements, and only ever shown through a <use>.
  const context = { exclude: ["#deck-shapes"] };
  const rules = { region: { enabled: false } };
  const { violations } = await axe.run(context, { rules, resultTypes: ["violations"], selectors: false });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return Object.fromEntries(serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]));
}"""


async def assert_accessible(page):
    """axe-core finds nothing serious in the page as it stands."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE_SCRIPT)
    serious = await page.evaluate(_SERIOUS_FAULTS)
    assert not serious, serious
