from analytics.cli.jobs import Job
from analytics.files.uploads import save_uploads


def test_uploads_stay_in_their_folder_and_none_overwrites_another(tmp_path):
    names = ["1.json", "1.json", "../up.csv", str(tmp_path / "root.csv"), "..\\back.csv", "C:drive.csv", "..", ""]
    (folder := tmp_path / "uploads").mkdir()
    save_uploads([(name, bytes([number])) for number, name in enumerate(names)], folder)
    saved = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert sorted(path.read_bytes()[0] for path in saved) == list(range(len(names)))
    assert all(path.is_relative_to(folder) for path in saved)


def test_a_job_that_fails_says_why_and_leaves_no_upload_behind(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    job = Job("import", uploads=[("notes.txt", b"Team talk")])
    job._thread.join()
    assert job.failure.startswith("No match could be imported from the upload.\nSkipped notes.txt")
    assert not list(tmp_path.glob("touchline-*"))
