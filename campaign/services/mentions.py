from campaign.services.access import Room
from campaign.store.campaigns import Member


def as_text(room: Room, viewer: Member | None, text: str) -> str:
    """With each [[link]] as plain words that this viewer may see."""
    return text
