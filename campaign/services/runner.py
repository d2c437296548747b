"""Runs the jobs that are due. Any number of runners can share a database."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta

from campaign.services import deleting, tokens
from campaign.services.hunts import bots, turns
from campaign.services.instance import Instance
from campaign.services.post import clocks, courier, deadlines, outbox
from campaign.store import jobs
from campaign.store.jobs import Job, Lane
from campaign.store.row import now

HANDLERS: dict[str, Callable[[Instance, Job], None]] = {
    turns.BOT_JOB: bots.play,
    deleting.PURGE_PAGE: deleting.purge_page,
    deleting.PURGE_NOBLEMAN: deleting.purge_nobleman,
    jobs.PURGE_CAMPAIGN: deleting.purge_campaign,
    clocks.DEADLINE_JOB: deadlines.enforce,
    outbox.COURIER_JOB: courier.deliver,
}
"""Each must be safe to run twice, since a runner can die between a job's work and its end."""

LEASE = timedelta(seconds=15)
LONGEST_LEASE = timedelta(hours=1)
LONGEST_SLEEP = 5.0
"""In seconds. Only this process's own jobs ring its bell."""

log = logging.getLogger(__name__)


def run_one(instance: Instance, lane: Lane = Lane.PLAY) -> bool:
    """Return whether any was due. One that fails is tried again, after ever longer waits."""
    lease = tokens.new()
    with instance.database.writing() as session:
        job = jobs.first_due(session, lane)
        if job is None:
            return False
        job.due_at = now() + min(LEASE * 2 ** min(job.tries, 10), LONGEST_LEASE)
        job.lease, job.tries = lease, job.tries + 1
    HANDLERS[job.kind](instance, job)
    with instance.database.writing() as session:
        jobs.finish(session, lease)  # A job that has been scheduled anew has no lease, and stays.
    return True


class Runner:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._lock = threading.Lock()
        self._threads: dict[Lane, threading.Thread] = {}
        self._is_stopping = False

    def start(self) -> None:
        """Unless it is running. A thread doesn't survive a fork, so this can be called often."""
        with self._lock:
            for lane in Lane:
                if not (lane in self._threads and self._threads[lane].is_alive()):
                    self._threads[lane] = threading.Thread(
                        target=self._run, args=[lane], name=f"{lane} jobs", daemon=True
                    )
                    self._threads[lane].start()

    def stop(self) -> None:
        self._is_stopping = True
        for lane, thread in self._threads.items():
            self._instance.bells[lane].set()
            thread.join()

    def _run(self, lane: Lane) -> None:
        bell = self._instance.bells[lane]
        while not self._is_stopping:
            try:
                pause = self._seconds_to_next(lane)
                if pause <= 0:
                    run_one(self._instance, lane)
                    continue
            except Exception:
                log.exception("A job failed, and will be tried again.")
                pause = 1
            if bell.wait(pause):
                bell.clear()

    def _seconds_to_next(self, lane: Lane) -> float:
        with self._instance.database.reading() as session:
            due_at = jobs.next_due_at(session, lane)
        return min((due_at - now()).total_seconds(), LONGEST_SLEEP) if due_at else LONGEST_SLEEP
