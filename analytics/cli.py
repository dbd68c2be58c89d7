"""The `touchline` command. Each command imports what it needs, so that the quick ones start quickly."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from analytics.errors import TouchlineError

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Name = Annotated[str | None, typer.Option("--dataset", help="The dataset. Default: the one imported last.")]
Port = Annotated[int | None, typer.Option(min=1, max=65535, help="Default: 8501, or the next free port.")]
Host = Annotated[str, typer.Option(help="The address to listen on. Any but localhost lets others in.")]


@cli.callback(invoke_without_command=True)
def touchline(context: typer.Context, port: Port = None, host: Host = "localhost") -> None:
    """Football analytics from event data. Without a command, open the dashboard."""
    if context.invoked_subcommand is None:
        app(port, host)


@cli.command()
def app(port: Port = None, host: Host = "localhost") -> None:
    """Open the dashboard."""
    from analytics.launch import serve

    serve(port, host)


@cli.command("import")
def import_(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files, folders or zips.")] = None,
    name: Annotated[str | None, typer.Option("--dataset", help="Default: the one with this provider.")] = None,
    open_data: Annotated[bool, typer.Option("--open-data", help="Download the public Wyscout data.")] = False,
    demo: Annotated[bool, typer.Option("--demo", help="Simulate a league.")] = False,
) -> None:
    """Add matches to a dataset, and build it."""
    if bool(paths) + open_data + demo != 1:
        raise TouchlineError("Say what to import: either paths, or --open-data, or --demo.")
    from analytics import importing
    from analytics.terminal import progress_lines

    with progress_lines() as progress:
        if paths:
            done = importing.import_files(paths, name, progress)
        else:
            done = [(importing.import_demo if demo else importing.import_open_data)(name, progress)]
    for imported in done:
        print(*imported.lines(simulated=demo), sep="\n")


@cli.command()
def remove(
    name: Annotated[str, typer.Option("--dataset", help="The dataset. It must be named.")],
    match_ids: Annotated[list[str] | None, typer.Argument(help="Matches. Without any, the whole dataset.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Remove a whole dataset without asking.")] = False,
) -> None:
    """Take matches out of a dataset, or delete the dataset."""
    from analytics.store import removal
    from analytics.terminal import progress_lines

    if match_ids:
        from analytics.importing import remove_matches

        with progress_lines() as progress:
            titles = remove_matches(match_ids, name, progress)
        print(f"Removed from dataset {name!r}: {', '.join(titles)}.")
        return
    question = f"Delete dataset {name!r}, with {removal.at_stake(name)}?"
    if not (yes or (sys.stdin.isatty() and typer.confirm(question, err=True))):
        raise TouchlineError(f"Nothing was removed. {question} Then confirm, or add --yes.")
    with progress_lines() as progress:
        removal.remove_dataset(name, progress)
    print(f"Removed dataset {name!r}.")


@cli.command()
def link(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files, folders or zips.")] = None,
    name: Name = None,
    correct: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE:ID=OUTSIDE_ID", help="Set a link. End with = to forbid it, or =auto to undo."),
    ] = None,
) -> None:
    """Link FIFA ratings, market values, club Elo or odds."""
    if not paths and not correct:
        raise TouchlineError("Say what to link: paths, or --correct.")
    from analytics import open_dataset, outside
    from analytics.terminal import progress_lines

    name = open_dataset(name).name
    with progress_lines() as progress:
        skipped = outside.link_files(paths, name, progress) if paths else []
        if correct:
            outside.correct_links(correct, name, progress)
    for line in (*outside.link_summary(open_dataset(name)), *(f"Skipped {s.file}: {s.cause}." for s in skipped)):
        print(line)


@cli.command()
def build(name: Name = None, full: Annotated[bool, typer.Option("--full", help="Recompute all.")] = False) -> None:
    """Recompute what is out of date."""
    from analytics import open_dataset
    from analytics.build import build
    from analytics.store.manifest import added_note
    from analytics.terminal import progress_lines

    name = open_dataset(name).name
    with progress_lines() as progress:
        ran = build(name, progress, full)
    print(f"Built dataset {name!r}." if ran else f"Dataset {name!r} is up to date.")
    if note := added_note(open_dataset(name).manifest.added):
        print(note)


@cli.command()
def export(
    table: Annotated[str, typer.Argument(help="Such as players, teams, shots or passes.")],
    name: Name = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .csv, .xlsx or .parquet file.")] = None,
) -> None:
    """Write a table to a file, or as CSV to standard output."""
    from analytics import open_dataset
    from analytics.export import export_table

    export_table(open_dataset(name), table, output)


@cli.command()
def evaluate(name: Name = None, as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Run the studies that judge the models. The Models page then shows them."""
    import json

    from analytics import open_dataset
    from analytics.evaluation import findings, studies
    from analytics.terminal import progress_lines

    dataset = open_dataset(name)
    with progress_lines() as progress:
        results = studies.evaluate(dataset.name, progress)
    about = {"dataset": dataset.name, "simulated": dataset.manifest.simulated}
    print(json.dumps(about | results, indent=2) if as_json else findings.as_text(results) + dataset.manifest.source)


@cli.command()
def report(
    kind: Annotated[Literal["match", "team", "player"], typer.Argument(help="What the report is about.")],
    subject: Annotated[str, typer.Argument(metavar="ID", help="Its id, as `touchline export` gives it.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .pdf file.")],
    name: Name = None,
    last: Annotated[int | None, typer.Option(min=1, help="A team's last N matches.")] = None,
    before: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="A team's matches before it.")] = None,
) -> None:
    """Write a match, team or player report as a PDF."""
    if kind != "team" and (last or before):
        raise TouchlineError("--last and --before choose a team's matches, so they go with `report team` only.")
    from analytics import open_dataset
    from analytics.reports import write_report

    write_report(open_dataset(name), kind, subject, output, last, before.date() if before else None)


@cli.command()
def datasets() -> None:
    """List the datasets."""
    from analytics import dataset_names, open_dataset
    from analytics.store.workspace import workspace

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
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}.")
