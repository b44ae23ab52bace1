"""What axe-core, a checker of accessibility, finds on a page."""

from pathlib import Path

SOURCE = Path(__file__).parents[3] / "web/node_modules/axe-core/axe.min.js"
# Colours are judged once they have stopped fading.
AUDIT = """async () => {
    await new Promise(requestAnimationFrame);
    for (const animation of document.getAnimations())
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((n) => `${id} at ${n.target}: ${n.failureSummary}`));
}"""


def serious_faults(page):
    """Those of the page as it stands, in both of the system's themes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(SOURCE.read_text())  # the content security policy would refuse a script tag
    faults = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        faults += [f"{theme}: {fault}" for fault in page.evaluate(AUDIT)]
    return faults
