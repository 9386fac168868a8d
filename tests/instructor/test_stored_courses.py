"""A course folder made by one release must open, and grade the same, in every later one."""

import csv
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest

from backtracklib.cli import main
from backtracklib.teaching.topics import TOPICS

# A handout holds only its seed. To change what a seed gives, add a topic with a new name.
INSTANCES = {
    "subsets": "985cced7aaef",
    "queens": "d7de37b463c2",
    "coloring": "da7f9cd53e28",
    "hamiltonian": "1e9c16504293",
    "knapsack": "721987c93f46",
    "partition": "42f7ffed9bb2",
    "turnpike": "0cd5827db516",
    "tictactoe": "91da0a55de28",
    "alphabeta": "6faadcdfb209",
}


@pytest.mark.parametrize("name", INSTANCES)
def test_a_seed_still_gives_the_same_instance_and_answers(name):
    topic = TOPICS[name]
    runs = map(topic.instance, range(10))
    papers = [(topic.statement(run), [q.key for q in topic.paper(run)]) for run in runs]
    assert sha256(repr(papers).encode()).hexdigest()[:12] == INSTANCES[name]


def test_a_course_in_format_1_regrades_to_the_same_scores(tmp_path):
    def scores():
        with open(tmp_path / "grades.csv", encoding="utf-8-sig", newline="") as file:
            return [(row["id"], row["score"], row["status"]) for row in csv.DictReader(file)]

    with ZipFile(Path(__file__).with_name("course-format-1.zip")) as stored:
        stored.extractall(tmp_path)
    before = scores()
    assert before == [("007", "9.5", "graded"), ("008", "3.54", "graded"), ("009", "", "missing")]
    main(["grade", str(tmp_path), "--regrade"])
    assert scores() == before
    assert "Half of it." in (tmp_path / "feedback/007/02_n_queens.html").read_text("utf-8")
