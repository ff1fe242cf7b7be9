"""Characters that download sites turn into tiny WMF pictures (often 的, 是 and 。) to mark their Word files."""

import struct

LARGEST_BYTES = 4096
_PLACEABLE = b"\xd7\xcd\xc6\x9a"
_HEADER_BYTES, _PLACEABLE_BYTES = 18, 22
_EXT_TEXT_OUT = 0x0A32
_HAS_RECTANGLE = 0x06


def metafile_text(data: bytes) -> str:
    """The text of a picture that draws one short string; "" for any other picture, such as a formula."""
    at, strings = _HEADER_BYTES + _PLACEABLE_BYTES * data.startswith(_PLACEABLE), []
    while at + 14 <= len(data):
        words, function, _, _, length, flags = struct.unpack_from("<IHhhHH", data, at)
        if function == _EXT_TEXT_OUT:
            start = at + 14 + 8 * bool(flags & _HAS_RECTANGLE)
            strings.append(data[start : start + length].decode("gbk", "ignore"))
        at += 2 * max(words, 3)
    return strings[0] if len(strings) == 1 and len(strings[0]) <= 4 else ""
