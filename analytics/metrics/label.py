"""How a column is named, explained and written."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Label:
    label: str
    about: str = ""
    digits: int = 0
    percent: bool = False
    signed: bool = False

    @property
    def printf(self) -> str:
        """For a value that is already times 100 if it is a percentage."""
        return f"%{'+' if self.signed else ''}.{self.digits}f{'%%' if self.percent else ''}"

    def text(self, value: float | None) -> str:
        if value is None:
            return "–"
        return f"{value:{'+' if self.signed else ''}z,.{self.digits}{'%' if self.percent else 'f'}}".replace("-", "−")


def named(**labels: str) -> dict[str, Label]:
    """Columns that need no explanation."""
    return {name: Label(label) for name, label in labels.items()}
