from lab import click, click_at
from playwright.sync_api import expect

import backtracklib as bt


def test_answer_a_drill_with_the_keyboard_and_with_buttons(lab, screenshot):
    area = lab.run("import backtracklib as bt\nbt.drill('knapsack', seed=1)")
    questions = bt.drill("knapsack", seed=1).questions
    for number, question in enumerate(questions, 1):
        expect(area.get_by_role("status").last).to_contain_text(f"Question {number}.")
        if question.choices:
            area.get_by_role("button", name=question.answer, exact=True).click()
        else:
            area.get_by_role("textbox").press_sequentially("9999" if number == 2 else question.key)
            area.get_by_role("textbox").press("Enter")
        expect(area).to_contain_text("✘ No." if number == 2 else "✔ Right.")
        if number == 4:
            screenshot(area, "drill")
    expect(area).to_contain_text(f"You got {len(questions) - 1} of {len(questions)} right")
    click(area, "new instance")
    expect(area).to_contain_text("Question 1.")


def test_answer_a_drill_by_clicking_its_board(lab):
    area = lab.run("import backtracklib as bt\nd = bt.drill('queens', seed=1)\nd")
    question = bt.drill("queens", seed=1).questions[0]
    square = next(
        at
        for (kind, at), said in question.clicks.items()
        if kind == "cell" and said == question.answer
    )
    expect(area.get_by_role("status").last).to_contain_text("Question 1.")
    click_at(area, lab.spot("d", "cell", square))
    expect(area).to_contain_text("✔ Right.")


def test_an_endless_loop_and_a_wrong_cut_get_reports_and_the_kernel_lives(lab, screenshot):
    area = lab.run(
        "import backtracklib as bt\n"
        "def forever(n):\n"
        "    while True:\n"
        "        try:\n"
        "            print(n)\n"
        "        except:\n"
        "            pass\n"
        "bt.check('queens.count', forever)",
        "bt.check('queens.promising', lambda cols: len(cols) < 2 or cols[-1] > cols[-2] + 1)",
    )
    expect(lab.page.locator(".jp-OutputArea").first).to_contain_text("did not finish")
    expect(area).to_contain_text("not right yet")
    expect(area.locator("img")).to_be_visible()
    screenshot(area, "check")
