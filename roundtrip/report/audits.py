"""What `audit` prints."""

from dataclasses import asdict

from roundtrip.report.terminal import say
from similarity.audit import MOST_OPAQUE, Audit
from similarity.registry import Domain
from similarity.wording import counted


def audit_data(domain: Domain, report: Audit) -> dict[str, object]:
    return {
        "domain": domain.name,
        "passed": report.passed,
        "changes": report.changes,
        "sampled": report.sampled,
        "opaque_share": report.opaque_share,
        "findings": [asdict(finding) for finding in report.findings],
        "ignored": [
            {"name": each.name, "reason": each.reason, "changes": report.ignored[each]} for each in domain.ignores
        ],
    }


def print_audit(domain: Domain, report: Audit, with_files: bool) -> None:
    for finding in report.findings:
        place = [finding.file] * (with_files or not finding.line) + [f"line {finding.line}"] * bool(finding.line)
        say(f"{', '.join(place)}: {finding.problem}: {finding.detail}", "red")
    for ignored in domain.ignores:
        say(f"Declared formatting: {ignored.name} ({counted(report.ignored[ignored], 'change')}): {ignored.reason}.")
    changes = counted(report.changes, "change") + " (a sample)" * report.sampled
    say(f"Tried {changes} and {counted(report.spellings, 'free spelling')}.")
    too_opaque = f": over {MOST_OPAQUE:.0%}, so the parser understands too little" * (report.opaque_share > MOST_OPAQUE)
    say(f"Opaque records hold {report.opaque_share:.0%} of the weight{too_opaque}.", "red" if too_opaque else "")
    say(f"The {domain.name} parser {'passed' if report.passed else 'failed'}.", "bold")
