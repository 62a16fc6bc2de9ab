import csv
import re


def test_it_writes_a_report_whose_rounds_can_be_replayed_by_watch(cli, tmp_path):
    studies = cli("experiment", "--rounds", 2, "--out", tmp_path, "--json").json()["studies"]
    assert [study["name"] for study in studies] == ["implant", "cdms"]
    report = (tmp_path / "report.md").read_text("utf-8")
    assert all(table["title"] in report for study in studies for table in study["tables"])
    pictures = re.findall(r"\]\((.+\.png)\)", report)
    assert {(tmp_path / name).read_bytes()[:4] for name in pictures} == {b"\x89PNG"}

    with (tmp_path / "implant-rounds.csv").open(newline="") as file:
        row = next(csv.DictReader(file))
    flags = ("--agent", row["agent"], "--bot", row["bot"], "--seed", row["seed"], "--json")
    played = cli("watch", "boss", *flags).json()["series"][0]["rounds"][0]
    assert (played["score"], played["turns"]) == (float(row["score"]), int(row["turns"]))
