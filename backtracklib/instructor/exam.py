"""`backtracklib exam`: printable tracing questions, and worked keys apart from them."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

from ..drawing import style as s
from ..drawing.looks import look_of
from ..drawing.scene import TreeView
from ..drawing.sketch import Sketch
from ..exact import whole_number
from ..run import Run
from ..teaching.question_pictures import given, opening
from ..teaching.questions import Topic
from ..teaching.topics import TOPICS, topic_named
from ..words import counted
from .course import write
from .paper import COLUMN, Block, pdf

_NODES_GIVEN = 3


def exam(
    folder: Path,
    variants: int = 1,
    seed: object = None,
    topics: Sequence[str] = (),
    title: str = "Backtracking",
    size: str = "a4",
) -> None:
    letters = ascii_uppercase[: whole_number(variants, "--variants", least=1, most=26)]
    chosen = [topic_named(name) for name in topics] or list(TOPICS.values())[1:]
    if seed is None:  # Whoever can guess the seed can print the keys.
        seed = secrets.token_hex(5)
    files, taken = {}, set[str]()
    for letter in letters:
        runs = [t.instance(t.unused_seed(f"exam {seed} {letter}", taken)) for t in chosen]
        numbered = [(number, *pair) for number, pair in enumerate(zip(chosen, runs), start=1)]
        cover = Block()
        cover.paragraph(f"Name: {'_' * 44}   Student number: {'_' * 22}")
        questions = [cover, *(_questions(*each) for each in numbered)]
        files[folder / f"exam-{letter}.pdf"] = pdf(questions, f"{title}, variant {letter}", size)
        heading = f"KEY to {title}, variant {letter}, seed {seed}"
        keys = [_key(*each) for each in numbered]
        files[folder / "keys" / f"key-{letter}.pdf"] = pdf(keys, heading, size)
    for path, data in files.items():
        if path.exists() and path.read_bytes() != data:
            raise ValueError(f"{path} holds a different exam. Choose another folder, or delete it.")
    for path, data in files.items():
        write(path, data)
    print(f"Wrote {counted(len(letters), 'exam')} in {folder}, and the keys in {folder / 'keys'}.")


def _opening(number: int, topic: Topic, run: Run) -> Block:
    block = Block()
    block.paragraph(f"{number}. {topic.title}", 16, "bold")
    block.paragraph(topic.statement(run))
    return block


def _questions(number: int, topic: Topic, run: Run) -> Block:
    block, letters = _opening(number, topic, run), iter(ascii_lowercase)
    block.paragraph(topic.conventions, 12)
    if picture := given(run.problem, run):
        block.picture(picture, 230)
    if topic.tree_to_complete:
        text = (
            f"The first {_NODES_GIVEN} nodes visited are drawn. Complete the pruned tree. Write "
            f"the {topic.tree_to_complete} in each node. Put a cross under each one that is cut."
        )
        block.paragraph(text, label=f"({next(letters)})")
        space = Sketch(COLUMN, 330)
        space.box(COLUMN / 2, space.height / 2, COLUMN, space.height, edge=s.FAINT)
        space.place(opening(run, _NODES_GIVEN, 330, space.height - 10), 10, 6)
        block.picture(space, space.height)
    for question in topic.paper(run):
        block.paragraph(question.text, label=f"({next(letters)})")
        block.answer_line()
    return block


def _key(number: int, topic: Topic, run: Run) -> Block:
    block, letters = _opening(number, topic, run), iter(ascii_lowercase)
    block.picture(TreeView(look_of(run), 860, 470).finished(), 370)
    if topic.tree_to_complete:
        block.paragraph("The tree is drawn above.", font="bold", label=f"({next(letters)})")
    for question in topic.paper(run):
        block.paragraph(question.text, 12, label=f"({next(letters)})")
        block.paragraph(question.key, font="bold", label=" ")
        block.paragraph(" ".join([question.why, *question.working]), 12, label=" ")
    return block
