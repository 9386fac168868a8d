"""`backtracklib lab`: give a student their own copy of the lessons, and open it."""

import shutil
from pathlib import Path

_PACKAGE = Path(__file__).parent


def copy_lessons(folder: Path) -> Path:
    """Copy the lessons that the folder lacks, and return the first. No file is ever replaced."""
    installed = _PACKAGE / "notebooks"  # A wheel has them here, and a clone beside the package.
    lessons = sorted(
        (installed if installed.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb")
    )
    folder.mkdir(parents=True, exist_ok=True)
    missing = [lesson for lesson in lessons if not (folder / lesson.name).exists()]
    for lesson in missing:
        shutil.copyfile(lesson, folder / lesson.name)
    kept = len(lessons) - len(missing)
    print(f"Lessons in {folder.resolve()}: {len(missing)} copied, {kept} left as they were.")
    return folder / lessons[0].name


def open_lab(folder: Path, options: list[str]) -> None:
    first = copy_lessons(folder).resolve()
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([str(first), f"--ServerApp.root_dir={first.parent}", *options])
