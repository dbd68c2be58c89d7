"""The roles that users make, in one JSON file that no build touches."""

from pathlib import Path
from uuid import uuid4

from analytics.errors import TouchlineError
from analytics.football.positions import POSITIONS
from analytics.metrics.roles import HEAVIEST, READY, Role
from analytics.store import user_files
from analytics.store.dataset import Dataset

FILE = Path("user", "roles.json")
LONGEST_NAME = 40


class _File(user_files.Versioned, forbid_unknown_fields=True):
    roles: dict[str, Role]  # By id, which stays when a role is renamed.


def _empty() -> _File:
    return _File(user_files.VERSION, {})


def read(dataset: Dataset) -> dict[str, Role]:
    return user_files.read(dataset.folder / FILE, _File, _empty).roles


def save(dataset: Dataset, role: Role, role_id: str | None = None) -> str:
    """Store a new role, or replace the user's own that has `role_id`. Returns the id."""
    role = _checked(role)
    role_id = role_id if role_id and role_id not in READY else f"own-{uuid4().hex[:8]}"
    with user_files.changing(dataset.folder / FILE, _File, _empty) as stored:
        others = {other.name.casefold() for key, other in (READY | stored.roles).items() if key != role_id}
        if role.name.casefold() in others:
            raise TouchlineError(f"There is already a role called “{role.name}”.")
        stored.roles[role_id] = role
    return role_id


def delete(dataset: Dataset, role_id: str) -> None:
    with user_files.changing(dataset.folder / FILE, _File, _empty) as stored:
        stored.roles.pop(role_id, None)


def _checked(role: Role) -> Role:
    name = " ".join(role.name.split())
    weights = tuple((metric, weight) for metric, weight in role.weights if weight)
    if not 0 < len(name) <= LONGEST_NAME:
        raise TouchlineError(f"Give the role a name of 1 to {LONGEST_NAME} characters.")
    if not role.positions or not set(role.positions) <= set(POSITIONS):
        raise TouchlineError("Choose the positions that play this role.")
    if not weights or any(abs(weight) > HEAVIEST for _, weight in weights):
        raise TouchlineError(f"Give at least one metric a weight other than 0, and none more than {HEAVIEST}.")
    return Role(name, role.positions, weights)
