import re

from lab import click
from playwright.sync_api import expect


def test_pictures_show_before_anything_runs(lab):
    lab.open("00_start_here.ipynb")
    expect(lab.page.locator(".jp-RenderedImage img").first).to_be_visible()


def test_set_n_to_six_and_read_why_a_node_is_cut(lab, screenshot):
    lab.open("02_n_queens.ipynb")
    lab.run_all()
    explorer = lab.explorer()
    for n in "56":
        explorer.get_by_role("slider").first.press("ArrowRight")
        expect(explorer.get_by_role("textbox")).to_have_value(n)
    expect(explorer).to_contain_text("Step 1 of 895")
    click(explorer, "next solution")
    expect(explorer).to_contain_text("(1, 3, 5, 0, 2, 4)")
    for _ in range(6):
        click(explorer, "next cut")
    expect(explorer).to_contain_text(re.compile("Step 179 .* is cut: the queen at row"))
    expect(explorer.locator("img")).to_have_attribute("title", re.compile("is cut"))
    screenshot(explorer, "queens")


def test_paste_distances_and_watch_the_search(lab, screenshot):
    lab.open("07_turnpike.ipynb")
    lab.run_all()
    explorer = lab.explorer()
    explorer.get_by_role("textbox").fill("1, 2")
    expect(explorer.get_by_role("alert")).to_contain_text("nearest counts")
    explorer.get_by_role("textbox").fill("{1,1,2,4,4,5,5,5,6,6,7,9,10,11,12}")
    expect(explorer.get_by_role("alert")).to_have_count(0)
    explorer.locator(".widget-play button").first.click()
    expect(explorer).to_contain_text("Back up")
    expect(explorer).to_contain_text("completes a solution: (0, 2, 6, 7, 11, 12)")
    screenshot(explorer, "turnpike")


def test_click_out_a_position_and_fail_to_beat_the_computer(lab, screenshot):
    lab.open("08_tic_tac_toe.ipynb")
    lab.run_all()
    explorer = lab.explorer()
    click(explorer, "new game, X begins")
    for cell in (0, 2, 2, 4, 8, 8):
        explorer.get_by_title(f"Cell {cell}", exact=True).click()
    expect(explorer.get_by_role("textbox")).to_have_value("X.O/.X./..O")
    expect(explorer.get_by_title("Cell ")).to_have_text([m.strip(".") for m in "X.O.X...O"])
    explorer.get_by_label("search").select_option("alpha-beta")
    expect(explorer).to_contain_text("α = −∞")
    click(explorer, "next cut")
    expect(explorer).to_contain_text("cannot matter")
    screenshot(explorer, "tictactoe")

    game = lab.explorer(1)
    box = game.get_by_role("textbox")
    while "Your move" in game.get_by_role("note").inner_text():
        before = box.input_value()
        board = before.replace("/", "")
        free = next(cell for cell in (0, 8, 2, 6, 4, 1, 3, 5, 7) if board[cell] == ".")
        game.get_by_title(f"Cell {free}", exact=True).click()
        expect(box).not_to_have_value(before)
        lab.wait_until_idle()
    expect(game.get_by_role("note")).to_contain_text(re.compile("computer wins|draw"))
    screenshot(game, "play")


def test_upload_a_graph(lab, screenshot):
    area = lab.run("import backtracklib as bt\nbt.explore(bt.Coloring([(1, 2)], 2))")
    content = "from;to\r\n$x$;<b>\r\n<b>;서울\r\n서울;$x$".encode("utf-16")
    with lab.page.expect_file_chooser() as chooser:
        click(area, "file")
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": content})
    expect(area).to_contain_text("Step 1 of 11")
    click(area, "next cut")
    expect(area).to_contain_text("vertex <b> is cut: its neighbour $x$ has colour 0")
    screenshot(area, "upload")


def test_interrupting_the_kernel_leaves_the_widget_usable(lab):
    area = lab.run(
        "import pathlib, backtracklib as bt\n"
        "def stuck(cols):\n"
        "    while len(cols) > 4:\n"
        "        pathlib.Path('stuck').touch()\n"
        "    return True\n"
        "bt.explore(bt.Queens(2), stuck)"
    )
    area.get_by_role("textbox").fill("6")
    for _ in range(300):
        if (lab.folder / "stuck").exists():
            break
        lab.page.wait_for_timeout(100)
    lab.command("notebook:interrupt-kernel")
    expect(area).to_contain_text("Interrupted")
    area.get_by_role("textbox").fill("3")
    expect(area).to_contain_text("Step 1 of 40")
