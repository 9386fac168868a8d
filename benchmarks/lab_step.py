"""Time one explorer step in a real JupyterLab, against a button that does next to nothing.

Each is timed in the page, from the click to the first frame after the change; for the explorer,
after its new image has loaded too.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from lab import jupyterlab  # noqa: E402

EMPTY = """import ipywidgets as w
button, label = w.Button(description="step"), w.HTML("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
w.VBox([button, label])"""

ONE_CLICK = """async (area) => {
    const words = [...area.querySelectorAll('.widget-html-content')].pop()
    const button = [...area.querySelectorAll('button')].find(b => b.innerText.trim() === 'step')
    await new Promise(done => setTimeout(done, 100 + 17 * Math.random()))
    const changed = new Promise(done => {
        const watcher = new MutationObserver(() => { watcher.disconnect(); done() })
        watcher.observe(words, {childList: true, subtree: true})
    })
    const image = area.querySelector('img')
    const loaded = image && new Promise(done => { image.onload = done })
    const start = performance.now()
    button.click()
    await changed
    await loaded
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)))
    return performance.now() - start
}"""

with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder), height=2200) as lab:
    lab.run(
        EMPTY,
        "import backtracklib as bt\nbt.explore(bt.Queens(4))",
        "big = bt.explore(bt.Queens(8))\nbig.transport.go(8000)\nbig",
    ).locator("img").wait_for()
    names = ["empty round trip", "step, 61 nodes", "step, 15,721 nodes"]
    areas = [lab.page.locator(".jp-OutputArea").nth(number) for number in range(3)]
    rounds = [[area.evaluate(ONE_CLICK) for area in areas] for _ in range(60)]
    empty, small, big = times = [median(column) for column in zip(*rounds)]
    for name, milliseconds in zip(names, times):
        print(f"{name:20} {milliseconds:5.1f} ms  {milliseconds / empty:.2f}× the round trip")
    print(f"big tree against small: {big / small:.2f}×")
