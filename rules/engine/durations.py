"""The spans of time that play is measured in."""

from typing import Literal

Period = Literal["turn", "scene", "day", "session", "scenario"]
Duration = Literal["roll", "turn", "scene", "day", "session", "scenario", "removed", "good"]

DURATIONS: dict[Duration, str] = {
    "roll": "for the next roll",
    "turn": "until your next turn ends",
    "scene": "for the scene",
    "day": "for the day",
    "session": "for the session",
    "scenario": "for the scenario",
    "removed": "until removed",
    "good": "for good",
}
