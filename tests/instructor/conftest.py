from importlib.util import find_spec

collect_ignore = (
    [] if find_spec("nbgrader") else ["test_grading.py", "test_intake.py", "test_masters.py"]
)
