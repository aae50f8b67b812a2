from swimlab.answers.report import Report, claim, sentences
from swimlab.words.table import Table


def test_a_report_gathers_the_claims_of_all_its_parts():
    safe = claim("safe", "No risk up to {distance}.", distance="5 m")
    report = Report(
        claim("chance", "{name}: {chance}.", name="{Orla}", chance=claim("odds", "even")),
        sentences("Plain.", "", safe),
        rows=Table(["Who"], [[claim("row", "Benno")]]),
        one_roll=Report(claim("one roll", "Roll once.")),
    )
    assert (report.headline, report.detail) == ("{Orla}: even.", "Plain. No risk up to 5 m.")
    assert [each.kind for each in report.claims] == ["chance", "odds", "safe", "row", "one roll"]
    assert report.claims[2].figures == {"distance": "5 m"}


def test_a_report_as_text_has_the_answer_first_and_each_remark_once():
    report = Report("Yes.", "", ("But.", "", "But."), rolls="Roll.", workings=("So.", "So."))
    assert str(report) == "Yes.\nRoll.\nBut.\nSo."
