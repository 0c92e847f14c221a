"""Builds the bundled Office seeds: `python scripts/office_seeds [FOLDER]`. It needs the `office` extra."""

import io
import sys
from pathlib import Path

import agreement
import orders
import review

from similarity.archives import unzip, zipped

FILES = {
    "docx/ferry-maintenance-agreement/agreement.docx": agreement.build,
    "xlsx/nursery-orders/orders.xlsx": orders.build,
    "pptx/library-hours-review/review.pptx": review.build,
}
# The libraries write their own authors and the time of saving, and neither belongs in a seed.
PROPERTIES = (
    b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<cp:coreProperties '
    b'xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" '
    b'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:creator>model-written</dc:creator></cp:coreProperties>'
)


def undated(data: bytes) -> bytes:
    """The same bytes at every build, down to a chart's own workbook."""
    parts = {name: undated(part) if name.endswith(".xlsx") else part for name, part in unzip(data).parts.items()}
    return zipped(parts | {"docProps/core.xml": PROPERTIES})


def main(folder: Path) -> None:
    for name, build in FILES.items():
        build().save(buffer := io.BytesIO())
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(undated(buffer.getvalue()))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "seeds")
