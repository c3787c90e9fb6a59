"""The lesson, as every phone follows it."""

from typing import Any

from companion.watch.teaching import Teacher


def teaching_json(teacher: Teacher) -> dict[str, Any]:
    lesson = teacher.kept
    if lesson is None:
        return {"busy": teacher.busy, "lesson": None}
    step, steps = lesson.progress
    described = {
        "name": lesson.name,
        "open": teacher.lesson is not None,
        "step": step,
        "steps": steps,
        "done": lesson.done,
        "text": lesson.instruction(),
        "cards": [{"id": card.id, "label": card.label, "suspect": card.suspect} for card in lesson.shown],
    }
    return {"busy": teacher.busy, "lesson": described}
