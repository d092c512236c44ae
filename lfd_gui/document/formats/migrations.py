"""Documents and models of any version, in the shape of the newest.

A file must fit the schema of its own version. Version 2 has all of version 1 under the same names.
"""

import msgspec

from lfd_gui.document.formats import version_1, version_2, version_3
from lfd_gui.document.formats.versions import Stamp, version_of

DOCUMENT = Stamp("lfd-gui document", version_3.VERSION)
MODEL = Stamp("lfd-gui model", version_3.VERSION)


def newest_header(text: bytes) -> version_3.Header:
    version = version_of(text, DOCUMENT)
    if version == 1:
        text = msgspec.json.encode(msgspec.json.decode(text, type=version_1.Header))
    if version <= 2:
        return _header_from_2(msgspec.json.decode(text, type=version_2.Header))
    return msgspec.json.decode(text, type=version_3.Header)


def newest_model(text: bytes) -> version_3.Model:
    version = version_of(text, MODEL)
    if version == 1:
        text = msgspec.json.encode(msgspec.json.decode(text, type=version_1.Model))
    if version <= 2:
        return _model_from_2(msgspec.json.decode(text, type=version_2.Model))
    return msgspec.json.decode(text, type=version_3.Model)


def _header_from_2(old: version_2.Header) -> version_3.Header:
    return msgspec.convert(msgspec.to_builtins(old), version_3.Header)


def _model_from_2(old: version_2.Model) -> version_3.Model:
    return msgspec.convert(msgspec.to_builtins(old), version_3.Model)
