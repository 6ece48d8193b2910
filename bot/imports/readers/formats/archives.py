"""Opens gzip files and zips, never unpacking more than the limit."""

import gzip
import io
import zipfile
import zlib
from pathlib import PurePosixPath

from bot import limits
from bot.errors import Refusal

GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"
MOST_FILES, MOST_WORKBOOKS = 100, 5

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_TABLES = (".csv", ".tsv", ".txt", ".json", *_WORKBOOKS)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, ValueError)
_DAMAGED = "That file is damaged or cut short. Save or download it again."


def unpacked(data: bytes) -> dict[str, bytes]:
    """The files by name. One that is no archive, or is a workbook, is itself and has no name."""
    try:
        if data.startswith(GZIP):
            content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.UNPACKED_FILE_BYTES + 1)
            _check_size(len(content), limits.UNPACKED_FILE_BYTES)
            return {"": content}
        return _members(zipfile.ZipFile(io.BytesIO(data)), data) if data[:4] == ZIP else {"": data}
    except _DAMAGE:
        raise Refusal(_DAMAGED) from None


def check_workbook(data: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except _DAMAGE:
        raise Refusal(_DAMAGED) from None
    _check_size(sum(member.file_size for member in members), limits.UNPACKED_WORKBOOK_BYTES)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(
            f"That file unpacks to more than the limit of {limit // limits.MIB} MiB. "
            "Save one season's games as CSV."
        )


def _members(archive: zipfile.ZipFile, data: bytes) -> dict[str, bytes]:
    if any(name == "mimetype" or name.startswith(("xl/", "word/")) for name in archive.namelist()):
        return {"": data}
    paths = {member: PurePosixPath(member.filename) for member in archive.infolist()}
    tables = {
        member: path
        for member, path in paths.items()
        if path.suffix.lower() in _TABLES and not path.name.lower().startswith((".", "readme"))
    }
    workbooks = sum(path.suffix.lower() in _WORKBOOKS for path in tables.values())
    if not 0 < len(tables) <= MOST_FILES or workbooks > MOST_WORKBOOKS:
        raise Refusal(
            f"A zip needs 1 to {MOST_FILES} CSV, TSV, JSON or Excel files in it, of which "
            f"{MOST_WORKBOOKS} can be workbooks. That one has {len(tables):,}."
        )
    if any(m.flag_bits & 1 or m.compress_type > zipfile.ZIP_DEFLATED for m in tables):
        raise Refusal("That zip has a password or an unusual compression. Make a plain one.")
    _check_size(sum(member.file_size for member in tables), limits.UNPACKED_FILE_BYTES)
    are_distinct = len({path.stem for path in tables.values()}) == len(tables)
    # Asking for the stated size keeps a member that lies about it from unpacking any further.
    return {
        path.stem if are_distinct else str(path): archive.open(member).read(member.file_size)
        for member, path in tables.items()
    }
