"""What the pages share on which an organiser says who a player is."""

from hashlib import sha256

from ledger.inbox import PossibleMember
from ledger.organising import FoundPlayer


def key_of(text: str) -> str:
    """For a field's name. A form that was opened before its players changed cannot then answer for another player."""
    return sha256(text.encode()).hexdigest()[:12]


def described(member: FoundPlayer | PossibleMember) -> str:
    details = [
        member.club,
        member.birth_year and f"born {member.birth_year}",
        f"rated {member.rating}" if member.rating else "unrated",
        f"id {member.id}",
    ]
    return f"{member.name or 'Name withheld'} ({', '.join(str(detail) for detail in details if detail)})"
