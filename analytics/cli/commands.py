"""The `touchline` command. Its imports are lazy, so that the quick commands start quickly."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal
lazy import json

import typer

from analytics.errors import TouchlineError, in_dashboard
from analytics.store.dataset import open_dataset
from analytics.store.manifest import added_note
from analytics.store.workspace import dataset_names, workspace
from analytics.terminal import Outcome, finish, progress_lines
lazy from analytics.build import first_use, importing, linking, positions, undoing
lazy from analytics.build.migration import abridged_note
lazy from analytics.build.runner import build as build_dataset
lazy from analytics.cli.server import serve
lazy from analytics.evaluation import findings, studies
lazy from analytics.queries.export import export_table
lazy from analytics.readers.table.options import from_options
lazy from analytics.reports import write_report
lazy from analytics.store import club, removal

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Name = Annotated[str | None, typer.Option("--dataset", help="The dataset. Default: the one imported last.")]
Paths = Annotated[list[Path] | None, typer.Argument(help="Files, folders or zips.")]
Port = Annotated[int | None, typer.Option(min=1, max=65535, help="Default: 8501, or the next free port.")]
Host = Annotated[str, typer.Option(help="The address to listen on. Any but localhost lets others in, with a key.")]


def _answer(flag: str, metavar: str, meaning: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=f"For tables: {meaning}")


Encoding = Annotated[str | None, _answer("--encoding", "NAME", "the character set, as cp1250.")]


@cli.callback(invoke_without_command=True)
def touchline(context: typer.Context, port: Port = None, host: Host = "localhost") -> None:
    """Football analytics from event data. Without a command, open the dashboard."""
    if context.invoked_subcommand is None:
        app(port, host)


@cli.command()
def app(port: Port = None, host: Host = "localhost") -> None:
    """Open the dashboard."""
    serve(port, host)


@cli.command("import")
def import_(
    paths: Paths = None,
    name: Annotated[str | None, typer.Option("--dataset", help="Default: the one with this provider.")] = None,
    open_data: Annotated[bool, typer.Option("--open-data", help="Download the public Wyscout data.")] = False,
    demo: Annotated[bool, typer.Option("--demo", help="Simulate a league.")] = False,
    forced: Annotated[
        bool, typer.Option("--replace", help="Replace a stored match even with another or a less complete one.")
    ] = False,
    columns: Annotated[
        list[str] | None, _answer("--column", "HEADER=MEANING", "what a column holds, as Aktion=type or Notes=ignore.")
    ] = None,
    words: Annotated[list[str] | None, _answer("--word", "WORD=MEANING", "what a word means, as Tor=goal.")] = None,
    axes: Annotated[str | None, _answer("--axes", "SCALE", "x and y, as 105x68, 100x100,y-down or opta.")] = None,
    dates: Annotated[str | None, _answer("--dates", "ORDER", "day-first or month-first.")] = None,
    encoding: Encoding = None,
    clock: Annotated[str | None, _answer("--clock", "UNIT", "minutes, seconds, days or hours under time.")] = None,
    half: Annotated[int | None, _answer("--half", "MINUTES", "the length of a half, if not 45.")] = None,
) -> None:
    """Add matches to a dataset, and build it."""
    if bool(paths) + open_data + demo != 1:
        raise TouchlineError("Say what to import: either paths, or --open-data, or --demo.")
    with progress_lines() as progress:
        if paths:
            answers = from_options(columns or [], words or [], axes, dates, encoding, clock, half)
            done = importing.import_files(paths, name, progress, forced, answers)
        elif open_data:
            done = [importing.import_open_data(name, progress, forced)]
        else:
            done = [importing.import_demo(name, progress)]
    finish(
        Outcome(
            lines=[line for imported in done for line in imported.lines()],
            failed=not any(imported.taken or imported.took_lists for imported in done),
            skipped=any(imported.skipped for imported in done),
            can_force=any(imported.refused for imported in done),
            dataset=done[0].name,
        )
    )


@cli.command()
def position(
    player_id: Annotated[str, typer.Argument(help="As in the players table.")],
    position: Annotated[str, typer.Argument(help="GK, LB, CB, RB, DM, CM, AM, LW, RW or ST; auto takes it back.")],
    name: Name = None,
) -> None:
    """Correct a player's position in every match."""
    with progress_lines() as progress:
        done = positions.correct_position(player_id, position, open_dataset(name).name, progress)
    finish(Outcome([done]))


@cli.command()
def undo(
    name: Annotated[str | None, typer.Option("--dataset", help="Default: the one that was changed last.")] = None,
) -> None:
    """Go back to before the last import, link or removal of matches."""
    with progress_lines() as progress:
        undone = [undoing.undo(changed, progress) for changed in ([name] if name else undoing.last_changed())]
    finish(Outcome(undone))


@cli.command()
def remove(
    name: Annotated[str, typer.Option("--dataset", help="The dataset. It must be named.")],
    match_ids: Annotated[list[str] | None, typer.Argument(help="Matches. Without any, the whole dataset.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Remove a whole dataset without asking.")] = False,
) -> None:
    """Take matches out of a dataset, or delete the dataset."""
    if match_ids:
        with progress_lines() as progress:
            titles = importing.remove_matches(match_ids, name, progress)
        finish(Outcome([f"Removed from dataset {name!r}: {', '.join(titles)}."]))
        return
    question = f"Delete dataset {name!r} for good, with {removal.at_stake(name)}?"
    if not (yes or (sys.stdin.isatty() and typer.confirm(question, err=True))):
        raise TouchlineError(f"Nothing was removed. {question} Then confirm, or add --yes.")
    with progress_lines() as progress:
        removal.remove_dataset(name, progress)
    finish(Outcome([f"Removed dataset {name!r}."]))


@cli.command()
def link(
    paths: Paths = None,
    name: Name = None,
    correct: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE:ID=OUTSIDE_ID", help="Set a link. End with = to forbid it, or =auto to undo."),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Link FIFA ratings, market values, club Elo or odds."""
    if not paths and not correct:
        raise TouchlineError("Say what to link: paths, or --correct.")
    name = open_dataset(name).name
    with progress_lines() as progress:
        notes, skipped = linking.link_files(paths, name, progress, encoding) if paths else ([], [])
        if correct:
            linking.correct_links(correct, name, progress)
    skips = [f"Skipped {skip.file}: {skip.cause}." for skip in skipped]
    finish(Outcome([*linking.link_summary(open_dataset(name)), *notes, *skips], skipped=bool(skips)))


@cli.command()
def build(
    name: Name = None,
    full: Annotated[bool, typer.Option("--full", help="Check every file, and recompute all.")] = False,
    without_lost: Annotated[bool, typer.Option("--without-lost", help="Give up what damaged files held.")] = False,
) -> None:
    """Recompute what is out of date or damaged."""
    name = open_dataset(name).name
    with progress_lines() as progress:
        ran = build_dataset(name, progress, full, without_lost)
    done = f"Built dataset {name!r}." if ran else f"Dataset {name!r} is up to date."
    built = open_dataset(name)
    notes = added_note(built.manifest.added), abridged_note(built) if ran else ""
    finish(Outcome([done, *filter(None, notes)]))


@cli.command()
def export(
    table: Annotated[str, typer.Argument(help="Such as players, teams, shots or passes.")],
    name: Name = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .csv, .xlsx or .parquet file.")] = None,
) -> None:
    """Write a table to a file, or as CSV to standard output."""
    export_table(first_use.open_dataset(name), table, output)


@cli.command()
def evaluate(name: Name = None, as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Run the studies that judge the models. The Models page then shows them."""
    dataset = open_dataset(name)
    with progress_lines() as progress:
        results = studies.evaluate(dataset.name, progress)
    if in_dashboard():
        text = "The studies are done. Their results are on the Models page."
    elif as_json:
        text = json.dumps({"dataset": dataset.name, "simulated": dataset.manifest.simulated} | results, indent=2)
    else:
        text = findings.as_text(results) + dataset.manifest.source
    finish(Outcome([text]))


@cli.command()
def report(
    kind: Annotated[Literal["match", "team", "squad", "player"], typer.Argument(help="What the report is about.")],
    subject: Annotated[str, typer.Argument(metavar="ID", help="Its id, as `touchline export` gives it.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .pdf file.")],
    name: Name = None,
    last: Annotated[int | None, typer.Option(min=1, help="A team's last N matches.")] = None,
    before: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="A team's matches before it.")] = None,
    us: Annotated[str | None, typer.Option(metavar="ID", help="Our team, which meets that team next.")] = None,
    away: Annotated[bool, typer.Option("--away", help="Our team plays away.")] = False,
) -> None:
    """Write a match, team, squad or player report as a PDF."""
    if (last and kind != "team") or (before and kind not in ("team", "squad")):
        raise TouchlineError("--last and --before go with `report team` only, and --before with `report squad` too.")
    if (us and kind != "team") or (away and not us):
        raise TouchlineError("--us goes with `report team` only, and --away with --us.")
    write_report(first_use.open_dataset(name), kind, subject, output, last, before.date() if before else None, us, away)


@cli.command("club")
def club_(
    name: Annotated[str | None, typer.Option(help="The club's name.")] = None,
    colour: Annotated[str | None, typer.Option(metavar="HEX", help="Its colour, as C8102E.")] = None,
    crest: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="A PNG or JPEG picture.")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Take all three off.")] = False,
) -> None:
    """Set the name, colour and crest that head every report, or show them."""
    if clear:
        club.change("", "", b"")
    stored = club.change(name, colour, crest.read_bytes() if crest else None)
    for label, value in (("Name", stored.name), ("Colour", stored.colour), ("Crest", stored.crest and "yes")):
        print(f"{label}: {value or 'none'!s}")


@cli.command()
def datasets() -> None:
    """List the datasets."""
    names = dataset_names()
    for name in names:
        try:
            manifest = open_dataset(name).manifest
            matches = f"{manifest.matches:>6,} {'match  ' if manifest.matches == 1 else 'matches'}"
            about = f"{manifest.provider:<11} {matches}  built {manifest.built_at[:10]}"
            about += f"  ({manifest.added:,} added since the last full build)" if manifest.added else ""
        except TouchlineError as error:
            about = str(error)
        print(f"{name:<{max(map(len, names))}}  {about}")
    if not names:
        print(f"There is no dataset in {workspace()} yet. Make one with `touchline import`.")


def main() -> None:
    try:
        cli(prog_name="touchline")
    except TouchlineError as error:
        finish(Outcome(str(error).splitlines(), failed=True))
    except OSError as error:
        finish(Outcome([f"{error.filename}: {error.strerror}." if error.filename else f"{error}."], failed=True))
