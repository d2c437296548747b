"""Forecasts for a page. Each is worked out in a process of its own, so that no table waits.

Run as a module, this is that process: it reads an `Order` as JSON, and prints a `Forecast`.
"""

import json
import os
import subprocess
import sys
import threading
import time
from dataclasses import dataclass, replace

from campaign.config import PACKAGE
from campaign.rules.game import Record
from campaign.rules.stars.forecast import Forecast, Run, play_out
from campaign.rules.stars.settings import Settings
from campaign.services.dice import RandomDice

SECONDS = 3.0
MOST_RUNS = 500
REMEMBERED = 64


@dataclass(frozen=True)
class Order(Record):
    settings: Settings
    players: int
    seconds: float


class Forecaster:
    def __init__(self) -> None:
        self._one_at_a_time = threading.Lock()
        self._known: dict[str, Forecast] = {}

    def forecast(self, settings: Settings, players: int) -> Forecast | None:
        """None means that another is being worked out: ask again in a moment."""
        settings.check()
        what_matters = replace(
            settings,
            prize="",
            narration_goes_round=False,
            real_dice=False,
            hunts_bless=False,
            deadline=None,
        )
        order = json.dumps(Order(what_matters, players, SECONDS).dump(), sort_keys=True)
        if known := self._known.get(order):
            return known
        if not self._one_at_a_time.acquire(blocking=False):
            return None
        try:
            if len(self._known) >= REMEMBERED:
                del self._known[next(iter(self._known))]
            self._known[order] = forecast = _in_another_process(order)
            return forecast
        finally:
            self._one_at_a_time.release()


def _in_another_process(order: str) -> Forecast:
    done = subprocess.run(
        [sys.executable, "-m", __name__],
        input=order,
        stdout=subprocess.PIPE,
        text=True,
        cwd=PACKAGE.parent,  # Not wherever the server was started, which may hold a `campaign`.
        check=True,
        timeout=60,
    )
    return Forecast.load(json.loads(done.stdout))


def _work_out(order: Order) -> Forecast:
    dice, deadline = RandomDice(seed=0), time.monotonic() + order.seconds
    runs: list[Run] = []
    while len(runs) < MOST_RUNS and (not runs or time.monotonic() < deadline):
        runs.append(play_out(order.settings, order.players, dice))
    return Forecast(runs)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    json.dump(_work_out(Order.load(json.load(sys.stdin))).dump(), sys.stdout)
