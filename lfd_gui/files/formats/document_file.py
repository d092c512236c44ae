"""`.lfd` files: an uncompressed zip of a JSON header, the table's numbers and each row's set."""

import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from lfd_gui.document.data import Data, Labels, RowSet, RowSets
from lfd_gui.document.document import Document, Kept, Pin, TypedSurface, Way
from lfd_gui.document.edits import release
from lfd_gui.document.table import Column, Table
from lfd_gui.files.formats import version_1, version_2, version_3
from lfd_gui.files.formats.migrations import DOCUMENT, newest_header
from lfd_gui.files.formats.stored_columns import (
    restored_formulas,
    restored_type,
    stored_formulas,
    stored_type,
)
from lfd_gui.files.formats.stored_settings import restored, stored
from lfd_gui.files.formats.versions import MAX_FILE_BYTES, encode, explaining
from lfd_gui.files.formats.writing import replacing
from lfd_gui.model.errors import MAX_MAGNITUDE, InputError
from lfd_gui.model.support.progress import report

SUFFIX = ".lfd"
_HEADER = "document.json"
_VALUES = "values.f64"
_TEST = "test.bits"
_VALIDATION = "validation.bits"


def is_document(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save(document: Document, path: Path, comment: bytes = b"") -> None:
    """`comment` becomes the zip's own comment, which `load` ignores."""
    document = release(document)
    header = version_3.Header(
        format=DOCUMENT.format,
        version=DOCUMENT.version,
        title=document.title,
        other_way=_stored_way(document.other_way) if document.other_way else None,
        **_stored_subject(document.subject),
        **msgspec.structs.asdict(_stored_way(document.way)),
    )
    with replacing(path) as stream:
        with zipfile.ZipFile(stream, "w") as archive:
            archive.comment = comment
            # A bare ZipInfo has a fixed date, so that equal documents make equal files.
            archive.writestr(zipfile.ZipInfo(_HEADER), encode(header))
            if not document.surface:
                _write_rows(archive, document.data, header.validation)
        if stream.tell() > MAX_FILE_BYTES:
            raise InputError(f"The document is past the limit of {MAX_FILE_BYTES:,} bytes.")


def _stored_subject(subject: Data | TypedSurface) -> dict[str, Any]:
    if isinstance(subject, TypedSurface):
        surface = msgspec.convert(subject, version_2.Surface, from_attributes=True)
        return {"surface": surface, "credit": "", "rows": 0, "columns": []}
    table = subject.table
    return {
        "credit": subject.credit,
        "rows": len(table),
        "columns": [stored_type(column.type) for column in table.columns],
        "validation": bool(subject.rows_in(RowSet.VALIDATION).any()),
        "computed": stored_formulas(table.formulas(table.names)),
        "origin": version_3.Origin(subject.origin.file, subject.flags) if subject.origin else None,
    }


def _write_rows(archive: zipfile.ZipFile, data: Data, has_validation: bool) -> None:
    columns = data.table.columns
    archive.writestr(zipfile.ZipInfo(_TEST), _packed(data, RowSet.TEST))
    if has_validation:
        archive.writestr(zipfile.ZipInfo(_VALIDATION), _packed(data, RowSet.VALIDATION))
    with archive.open(zipfile.ZipInfo(_VALUES), "w", force_zip64=True) as values:
        for index, column in enumerate(columns):
            report(index / len(columns))
            values.write(np.ascontiguousarray(column.values, "<f8").data)


def _stored_way(way: Way) -> version_3.Way:
    inputs, outputs, labels = way.roles
    return version_3.Way(
        inputs=inputs,
        outputs=outputs,
        labels=_stored_labels(labels) if labels else None,
        settings=stored(way.settings),
        kept=tuple(version_2.KeptRun(stored(each.settings), each.slot) for each in way.kept),
        race=way.race,
        pins=tuple(
            version_2.Pin(pin.inputs, stored(pin.settings), pin.slot, pin.step) for pin in way.pins
        ),
    )


def _stored_labels(labels: Labels) -> version_1.Labels | tuple[float, ...]:
    return labels.values if labels.more else version_1.Labels(labels.positive, labels.negative)


def _restored_labels(labels: version_1.Labels | tuple[float, ...]) -> Labels:
    return (
        Labels.of(labels) if isinstance(labels, tuple) else Labels(labels.positive, labels.negative)
    )


def _packed(data: Data, part: RowSet) -> bytes:
    return np.packbits(data.rows_in(part)).tobytes()


def fingerprint(path: Path) -> str:
    """Sum up what a file holds, to tell later whether it has changed. Empty if there is no file.

    The zip's own checksums cost nothing to read, and ignore a sync program that only touches it.
    """
    try:
        if not path.is_file():
            return ""
        with zipfile.ZipFile(path) as archive:
            return " ".join(f"{member.CRC:08x}" for member in archive.infolist()) or "empty"
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return "unreadable"


def has_changed(path: Path, known: str) -> bool:
    """Whether writing `path` would replace something other than what has this fingerprint."""
    return fingerprint(path) not in ("", known)


def load(path: Path) -> Document:
    with explaining(path, DOCUMENT):
        try:
            with zipfile.ZipFile(path) as archive:
                return _read(archive)
        except (zipfile.BadZipFile, EOFError, KeyError, RuntimeError, OverflowError) as error:
            raise ValueError("its contents are incomplete or corrupt") from error


def _read(archive: zipfile.ZipFile) -> Document:
    header = newest_header(archive.read(_member(archive, _HEADER)))
    if header.surface:
        surface = TypedSurface(**msgspec.structs.asdict(header.surface), title=header.title)
        return Document(surface, restored(header.settings), kept=_kept(header), race=header.race)
    rows = header.rows
    count = len(header.columns)
    if not count or len({column.name for column in header.columns}) < count:
        raise ValueError("its columns are missing or share a name")
    sets = _read_sets(archive, rows, header.validation)
    columns = []
    with archive.open(_member(archive, _VALUES, 8 * rows * count)) as stream:
        for index, column in enumerate(header.columns):
            report(index / count)
            values = np.frombuffer(stream.read(8 * rows), "<f8", rows)
            columns.append(_checked(Column.of(restored_type(column), values)))
    formulas = restored_formulas(header.computed, [column.type for column in columns])
    table = Table(tuple(columns)).with_formulas(formulas)

    def seen(way: version_3.Way) -> Document:
        labels = _restored_labels(way.labels) if way.labels else None
        about = header.title, header.credit
        data = Data(table, way.inputs, way.outputs, sets, labels, *about)
        origin = header.origin
        return _document(way, data.read_from(origin.file, origin.flags) if origin else data)

    present = seen(header)
    other_way = seen(header.other_way).way if header.other_way else None
    return replace(present, other_way=other_way)


def _document(way: version_3.Way, data: Data) -> Document:
    settings = restored(way.settings)
    categories = [name for name in data.inputs if name not in data.numeric_inputs]
    settings.basis.named(data.numeric_inputs, categories)  # typed terms must fit the columns
    if data.labels and (output := data.table[data.outputs[0]]).kind == "text":
        codes = np.array(data.labels.values, float)
        _checked(Column(output.name, codes, "text", output.levels))
    pins = tuple(Pin(restored(p.settings), p.slot, p.inputs, p.step) for p in way.pins)
    stopped = [pin for pin in pins if pin.step is not None]
    _check_kept(pins, stopped)
    for pin in stopped:
        pin.settings.with_value("steps", pin.step)  # which refuses one past the limit
    for pin in pins:
        replace(data, inputs=pin.inputs)  # which refuses columns that cannot be inputs
    return Document(data, settings, kept=_kept(way), race=way.race, pins=pins)


def _kept(way: version_3.Way) -> tuple[Kept, ...]:
    kept = tuple(Kept(restored(each.settings), each.slot) for each in way.kept)
    _check_kept(kept, kept)
    return kept


def _check_kept(group: Sequence[Kept], runs: Sequence[Kept]) -> None:
    if len({each.slot for each in group}) < len(group):
        raise ValueError("two kept runs or two pinned models share a slot")
    if not all(each.settings.solver.takes_steps for each in runs):
        raise ValueError("a kept run, or a model pinned at a step, has a solver that takes none")


def _read_sets(archive: zipfile.ZipFile, rows: int, has_validation: bool) -> RowSets:
    members = {RowSet.TEST: _TEST}
    if has_validation:
        members[RowSet.VALIDATION] = _VALIDATION
    sets = np.zeros(rows, np.int8)
    for part, name in members.items():
        bits = np.frombuffer(archive.read(_member(archive, name, (rows + 7) // 8)), np.uint8)
        marked = np.unpackbits(bits, count=rows).view(bool)
        if sets[marked].any():
            raise ValueError("a row is in two sets")
        sets[marked] = part
    return sets


def _member(archive: zipfile.ZipFile, name: str, size: int | None = None) -> zipfile.ZipInfo:
    """The archive's entry of this name.

    It must be stored as it is, so that a small file cannot fill the memory.
    """
    member = archive.getinfo(name)
    if member.compress_type != zipfile.ZIP_STORED:
        raise ValueError(f"{name} is compressed")
    if size not in (None, member.file_size) or member.header_offset < 0:
        raise ValueError(f"{name} has the wrong size")
    return member


def _checked(column: Column) -> Column:
    values = column.values
    if column.kind == "text":
        codes = values[~np.isnan(values)]
        fits = ((codes >= 0) & (codes < len(column.levels)) & (codes == np.floor(codes))).all()
    else:
        fits = not ((values > MAX_MAGNITUDE).any() or (values < -MAX_MAGNITUDE).any())
    if not fits:
        raise ValueError(f"column “{column.name}” has a value out of range")
    return column
