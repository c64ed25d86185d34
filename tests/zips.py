"""ZIPs as programs write them, and as they arrive damaged."""

import io
import struct
import warnings
import zipfile
import zlib


class StoredName(zipfile.ZipInfo):
    """An entry whose name is these bytes, with no word on their encoding."""

    def __init__(self, stored, extra=b""):
        super().__init__("name")
        self.stored, self.extra = stored, extra

    def _encodeFilenameFlags(self):
        return self.stored, self.flag_bits


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """`files` is a mapping from names to contents, or a list of such pairs."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return file.getvalue()


def with_field(content, offset, form, value):
    """The ZIP with a field of its last entry changed in the list of entries."""
    changed = bytearray(content)
    struct.pack_into(form, changed, content.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def locked(name, content, password):
    """A ZIP of one file, in the traditional encryption."""
    keys = [0x12345678, 0x23456789, 0x34567890]

    def update(byte):
        keys[0] = zlib.crc32(bytes([byte]), keys[0] ^ 0xFFFFFFFF) ^ 0xFFFFFFFF
        keys[1] = ((keys[1] + (keys[0] & 0xFF)) * 134775813 + 1) & 0xFFFFFFFF
        keys[2] = zlib.crc32(bytes([keys[1] >> 24]), keys[2] ^ 0xFFFFFFFF) ^ 0xFFFFFFFF

    for byte in password:
        update(byte)
    cipher, crc = bytearray(), zlib.crc32(content)
    for byte in bytes([*range(11), crc >> 24]) + content:
        cipher.append(byte ^ ((keys[2] | 2) * ((keys[2] | 2) ^ 1) >> 8) & 0xFF)
        update(byte)
    archive = with_field(zipped({name: bytes(cipher)}, zipfile.ZIP_STORED), 8, "<H", 1)
    return with_field(with_field(archive, 16, "<L", crc), 24, "<L", len(content))
