"""Web pages: each student's feedback, and the mistakes that the class made most."""

from collections import Counter
from statistics import mean
from typing import Any

from jinja2 import Environment, PackageLoader

from .course import Course, write
from .execution import STOPPED
from .gradebook import Mark
from .marking import feedback_of, mistakes_of
from .master import is_test
from .results import Result

_TEMPLATES = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True)
_TEMPLATES.filters["points"] = lambda points: f"{round(points, 2):g}"


def write_pages(course: Course, results: list[Result]) -> None:
    for result in results:
        if result.status != "missing":
            page = _render(
                "feedback", result=result, exercises=_exercises(result), **_stops(result)
            )
            write(course.feedback(result.master.name, result.student), page)
    names = dict.fromkeys(result.master.name for result in results)
    summaries = {name: _summary([r for r in results if r.master.name == name]) for name in names}
    page = _render("summary", summaries=summaries, strays=course.strays.values())
    write(course.folder / "summary.html", page)


def _render(template: str, **values: Any) -> bytes:
    return _TEMPLATES.get_template(f"{template}.html").render(values).encode(errors="replace")


def _exercises(result: Result) -> list[dict[str, Any]]:
    exercises = []
    for name, most in result.master.points.items():
        cell = result.cell(name)
        tested = cell if cell and is_test(cell) else None
        shown = [out.get("data", {}) for out in tested.outputs] if tested else []
        exercises.append(
            {
                "name": name,
                "most": most,
                "mark": result.marks.get(name, Mark()),
                "texts": feedback_of(tested) if tested else [],
                "pictures": [data for data in shown if "image/png" in data],
            }
        )
    return exercises


def _stops(result: Result) -> dict[str, Any]:
    cells = [cell for cell in result.cells if STOPPED in cell.metadata and not is_test(cell)]
    return {
        "stops": [(cell.source.strip().split("\n")[0], cell.metadata[STOPPED]) for cell in cells]
    }


def _summary(results: list[Result]) -> dict[str, Any]:
    exercises = {}
    for name, most in results[0].master.points.items():
        points = [p for r in results if (p := r.marks.get(name, Mark()).points) is not None]
        mistakes = Counter(m for r in results if (cell := r.cell(name)) for m in mistakes_of(cell))
        exercises[name] = {
            "mean": mean(points) if points else None,
            "most": most,
            "mistakes": mistakes.most_common(5),
        }
    return {
        "statuses": Counter(result.status for result in results).most_common(),
        "exercises": exercises,
        "troubled": [result for result in results if result.status != "graded"],
    }
