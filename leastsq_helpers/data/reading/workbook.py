"""Read one sheet of an xlsx workbook into rows of text.

calamine reads the values. The sheet's XML is searched for what it leaves unsaid: errors, formulas
with no saved result, percentages, and a stray cell so far out that it would run out of memory.
"""

import io
import re
import warnings
import zlib
from functools import partial
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from leastsq_helpers.data.reading.cells import Rows
from leastsq_helpers.data.reading.job import Job
from leastsq_helpers.data.reading.messages import Remedy, TableError, listing, quote
from leastsq_helpers.data.reading.source import check_bytes, check_shape

MAX_UNPACKED_BYTES = 100_000_000
# Each pattern starts in a cell's tag, just after its address.
_FILLED = r"[^>]*(?<!/)>(?!</)"
_NUMBER = rf'(?![^>]* t="(?:s|str|inlineStr)"){_FILLED}'
_UNSAVED = (
    r'(?![^>]* t="str")[^>]*><(?:\w+:)?f\b[^<]*(?:</[\w:]*f>)?(?:<[^>]*>(?:</[\w:]*v>)?)?</[\w:]*c>'
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))  # a zip, or old or locked Excel


def read_sheet(data: bytes, job: Job) -> Rows:
    try:
        with ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            unpacked = sum(member.file_size for member in archive.infolist())
            check_bytes(unpacked, MAX_UNPACKED_BYTES, "The workbook unpacks to")
            name, xml = _choose_sheet(archive, job)
            _check_sheet(xml, job)
            percentages = _percentages(archive, xml)
            # Merged ranges are never read, and only calamine 0.12 and later take the argument.
            warnings.filterwarnings("ignore", "The default load_merged_cells", DeprecationWarning)
            sheet = CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_name(name)
    except (BadZipFile, zlib.error, ParseError, CalamineError, KeyError, EOFError, RuntimeError):
        raise TableError(
            "This is not an xlsx workbook that can be read. It may be damaged, locked with a "
            "password, or in another format such as xls, ods or Numbers. Save it as xlsx or CSV."
        ) from None
    stored, as_text = sheet.to_python(skip_empty_area=False), partial(_as_text, job.decimal or ".")
    for letters, digits in percentages:
        row, place = stored[int(digits) - 1], _column_number(letters) - 1
        if isinstance(cell := row[place], float):
            row[place] = as_text(float(f"{100 * cell:.15g}")) + "%"
    return {n: tuple(map(as_text, row)) for n, row in enumerate(stored, 1)}


def _as_text(mark: str, cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell).upper() if isinstance(cell, bool) else str(cell).strip()
    text = repr(cell).removesuffix(".0")
    # A stored 1.234 gets a fourth place, so that its point cannot be taken for thousands.
    return (text + "0" if text[-4:-3] == "." else text).replace(".", mark)


def _choose_sheet(archive: ZipFile, job: Job) -> tuple[str, str]:
    """Its name and its XML. A sheet of nothing but words is a cover or a page of notes."""
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): re.sub("^/?(xl/)?", "xl/", link.get("Target", "")) for link in links}
    xmls, visible = {}, []
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        fields = {key.rpartition("}")[2]: value for key, value in sheet.items()}
        xml = archive.read(files[fields["id"]]).decode(errors="replace")
        if re.search(r"<(?:\w+:)?(?:v|is|f)[ >]", xml) and "sheetData" in xml:
            xmls[fields["name"]] = xml
            visible += [fields["name"]] * (fields.get("state", "visible") == "visible")
    job.sheets = list(xmls)
    if not xmls:
        raise TableError("The workbook is empty.")
    if job.sheet in xmls:
        return job.sheet, xmls[job.sheet]
    likely = [name for name in visible if _cell(_NUMBER).search(xmls[name])] or visible or [*xmls]
    others = [name for name in xmls if name not in likely]
    if job.sheet is not None or len(likely) > 1:
        problem = "several sheets" if job.sheet is None else f"no sheet {job.sheet!r} with cells"
        ways = [Remedy("sheet", name, f"you want {quote(name)}") for name in likely + others]
        raise TableError(f"The workbook has {problem}.", *ways)
    if others:
        job.note(f"Read sheet {quote(likely[0])} and left out {listing(list(map(quote, others)))}.")
    return likely[0], xmls[likely[0]]


def _check_sheet(xml: str, job: Job) -> None:
    last = max(set(re.findall(rf' r="([A-Z]+){_FILLED}', xml)), key=_column_number, default="A")
    end = xml.rfind("c>", 0, xml.rfind("sheetData>"))  # of the last cell that holds anything
    last_cell = _cell("").match(xml, xml.rfind(' r="', 0, end))
    rows = int(last_cell[2]) if last_cell else 0
    advice = f"Look for a stray cell in row {rows:,} or column {last}. "
    check_shape(rows, _column_number(last), advice)
    if "f>" in xml and (formula := _cell(_UNSAVED).search(xml)):
        raise TableError(
            f"Cell {''.join(formula.groups())} holds a formula whose result was never saved. "
            "Open the workbook in a spreadsheet program and save it again."
        )
    if ' t="e"' in xml:
        errors = list(map("".join, _cell('[^>]* t="e"').findall(xml)))
        job.note(f"Read the spreadsheet error in {listing(errors, 'cell')} as missing.")


def _percentages(archive: ZipFile, xml: str) -> list[tuple[str, str]]:
    """The cells that hold 0.5 to show 50%."""
    if "xl/styles.xml" not in archive.namelist():
        return []
    styles = fromstring(archive.read("xl/styles.xml"))
    forms = {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iterfind(".//{*}numFmt")}
    forms |= {"9": "0%", "10": "0.00%"}  # These two are built in.
    used = [forms.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*")]
    wanted = [str(i) for i, form in enumerate(used) if "%" in re.sub(r'".*?"|[\\_].', "", form)]
    return _cell(rf'(?=[^>]* s="(?:{"|".join(wanted)})"){_NUMBER}').findall(xml) if wanted else []


def _cell(rest: str) -> re.Pattern[str]:
    """Finds the letters and digits of a cell's address."""
    return re.compile(rf' r="([A-Z]+)(\d+)"{rest}')


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))
