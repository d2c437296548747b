"""Writing a campaign's file: JSON, with a line for each row, from one snapshot."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any

from sqlmodel import Session

from campaign.services.access import Room, Seat, Visit, unattended
from campaign.services.errors import NotFound, Unavailable
from campaign.services.files import stem
from campaign.services.instance import Instance
from campaign.services.transfer import players_copy, unpacking
from campaign.services.transfer.parts import FORMAT, PARTS, VERSION, Progress, heading, unwatched
from campaign.services.transfer.values import in_order
from campaign.store import campaigns
from campaign.store.campaigns import Campaign
from campaign.store.row import now

BEYOND_IMPORT = (
    "This campaign is larger than an import takes, so the file is only good for reading. "
    "To move the campaign, move a backup of the whole server."
)
NO_ROOM = "The server has no room on its disk to prepare the file. Tell your host."

Rows = Iterable[Mapping[str, Any]]


@dataclass(frozen=True)
class Written:
    campaign_name: str
    is_players_copy: bool
    is_beyond_import: bool

    @property
    def file_name(self) -> str:
        copy = " - player's copy" if self.is_players_copy else ""
        return f"{stem(self.campaign_name) or 'Campaign'}{copy} - {now():%Y-%m-%d}.json"


def for_member(visit: Visit, file: IO[bytes]) -> Written:
    """A GM gets the whole campaign, and a player what they may see."""
    try:
        with visit.looking() as seat:
            return _whole(seat, file, unwatched) if seat.member.is_gm else _sifted(seat, file)
    except OSError as error:
        raise Unavailable(NO_ROOM) from error


def for_host(
    instance: Instance, campaign_id: str | None, file: IO[bytes], progress: Progress = unwatched
) -> Written:
    """Without an id, it is the only campaign that there is."""
    with instance.database.reading() as session:
        chosen = _choose(session, campaign_id)
    with unattended(instance, chosen.id, changing=False) as room:
        return _whole(room, file, progress)


def _choose(session: Session, campaign_id: str | None) -> Campaign:
    every = campaigns.standing(session)
    fitting = [each for each in every if campaign_id in (None, each.id)]
    if len(fitting) == 1:
        return fitting[0]
    if not every:
        raise NotFound("There is no campaign here to export.")
    trouble = "There are several campaigns" if fitting else "No campaign has that id"
    listed = "".join(f"\n  {each.id}  {each.name} ({each.changed_at:%Y-%m-%d})" for each in every)
    raise NotFound(f"{trouble}, so give --campaign one of these ids:{listed}")


def _whole(room: Room, file: IO[bytes], progress: Progress) -> Written:
    counts = {part.name: part.count(room) for part in PARTS}
    parts = (
        (part.name, progress(part.stored(room), counts[part.name], f"Writing {part.name}"))
        for part in PARTS
    )
    size = values = 0
    for piece in _pieces(room, parts, is_players_copy=False):
        size += file.write(piece)
        values += unpacking.count_values(piece)
    is_beyond = size > unpacking.MOST_BYTES or values > unpacking.MOST_VALUES
    is_beyond = is_beyond or any(counts[part.name] > part.most for part in PARTS)
    return Written(room.campaign.name, is_players_copy=False, is_beyond_import=is_beyond)


def _sifted(seat: Seat, file: IO[bytes]) -> Written:
    for piece in _pieces(seat, players_copy.parts(seat), is_players_copy=True):
        file.write(piece)
    return Written(seat.campaign.name, is_players_copy=True, is_beyond_import=False)


def _pieces(
    room: Room, parts: Iterable[tuple[str, Rows]], *, is_players_copy: bool
) -> Iterator[bytes]:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "players_copy": is_players_copy,
        "exported_by": room.member_id,
        "campaign": heading(room),
    }
    yield b"{\n" + b",\n".join(b"  %s: %s" % (_json(k), _json(v)) for k, v in header.items())
    for name, rows in parts:
        yield b",\n  %s: [" % _json(name)
        comma = b""
        for row in rows:
            yield b"%s\n    %s" % (comma, _json({k: in_order(v) for k, v in row.items()}))
            comma = b","
        yield b"\n  ]" if comma else b"]"
    yield b"\n}\n"


def _as_text(value: datetime | bytes) -> str:
    return value.isoformat() if isinstance(value, datetime) else base64.b64encode(value).decode()


_encoder = json.JSONEncoder(ensure_ascii=False, default=_as_text)


def _json(value: object) -> bytes:
    return _encoder.encode(value).encode()
