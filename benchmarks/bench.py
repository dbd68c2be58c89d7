"""What the parts of one run share: the inputs, a scratch folder, and the dataset built from them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks import inputs
from benchmarks.simulated import write_simulated
from benchmarks.timing import TOUCHLINE, Cost, run


@dataclass
class Bench:
    data: Path | None  # With `wyscout/`, and perhaps `statsbomb/` and outside tables. Else they are simulated.
    scratch: Path
    rounds: int

    def given(self, name: str) -> Path | None:
        return self.data / name if self.data and (self.data / name).is_dir() else None

    @cached_property
    def wyscout(self) -> Path:
        return self.given("wyscout") or write_simulated(self.scratch / "simulated")

    @cached_property
    def matches(self) -> list[inputs.Record]:
        return inputs.matches_of(self.wyscout)

    def touchline(self, workspace: str, *arguments: object, **environment: object) -> Cost:
        return run(*TOUCHLINE, *arguments, TOUCHLINE_HOME=self.scratch / workspace, **environment)

    @cached_property
    def builds(self) -> list[Cost]:
        """Raw files to every table, once a round. The first round's workspace, `0`, serves the other parts."""
        return [self.touchline(str(n), "import", self.wyscout, "--dataset", "all") for n in range(self.rounds)]

    @cached_property
    def workspace(self) -> Path:
        assert self.builds
        return self.scratch / "0"

    @cached_property
    def evaluations(self) -> list[Cost]:
        """Once a round, each on that round's build."""
        return [self.touchline(str(n), "evaluate") for n in range(len(self.builds))]

    @cached_property
    def tenfold(self) -> Cost:
        """Builds the workspace `ten`."""
        files = inputs.repeated(self.wyscout, 10, self.scratch / "ten times")
        return self.touchline("ten", "import", files, "--dataset", "all")
