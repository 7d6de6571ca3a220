import io
import lzma
import random

import py7zr
import pytest
from py7zr.properties import COMPRESSION_METHOD as METHOD

from labeling.errors import Refusal
from labeling.sources import seven_zip as reader
from labeling.sources.archives import read_chunks
from tests.safety.packing import seven_zip, seven_zip_claiming, xz_claiming

CONTENT = " ".join(map(str, random.Random(0).choices(range(999), k=20_000))).encode()
GIGABYTE = (1 << 30).to_bytes(4, "little")


@pytest.fixture
def unpack(write):
    return lambda packed: b"".join(read_chunks(write(packed)))


def test_a_real_7z_dump_is_the_same_as_its_bzip2(corpus):
    seven, bzip2 = (
        b"".join(read_chunks(corpus / f"dumps/Rocket-0-999.xml.{kind}")) for kind in ("7z", "bz2")
    )
    assert seven == bzip2
    assert seven.count(b"<revision>") == 999


@pytest.mark.parametrize(
    "methods",
    ["LZMA", "LZMA2", "X86 LZMA2", "X86 LZMA", "PPMD", "BZIP2", "DEFLATE", "ZSTD", "COPY"],
)
def test_each_method_of_7z(unpack, methods):
    filters = [{"id": getattr(py7zr, f"FILTER_{name}")} for name in methods.split()]
    assert unpack(seven_zip(CONTENT, filters=filters)) == CONTENT


def test_the_files_of_a_7z_come_end_to_end(unpack):
    stored = io.BytesIO()
    with py7zr.SevenZipFile(stored, "w") as archive:
        archive.writestr(CONTENT, "a")
        archive.writestr(b"second ", "b")
    stored.seek(0)
    with py7zr.SevenZipFile(stored, "a") as archive:
        archive.writestr(b"third", "c")
    assert unpack(stored.getvalue()) == CONTENT + b"second third"


def test_a_7z_that_was_packed_from_a_pipe_names_no_file(unpack):
    with py7zr.SevenZipFile(stored := io.BytesIO(), "w") as archive:
        archive.writestr(CONTENT, "a")
        del archive.header.files_info.files[0]["filename"]
    assert unpack(stored.getvalue()) == CONTENT


def test_a_changed_byte_in_a_7z_is_noticed(unpack):
    packed = seven_zip(b"rev_id\n123\n", filters=[{"id": py7zr.FILTER_COPY}])
    with pytest.raises(Refusal, match="wrong checksum"):
        unpack(packed.replace(b"123", b"124"))


def test_every_stream_of_an_xz_is_read_or_the_file_is_refused(unpack):
    first, second = lzma.compress(CONTENT), lzma.compress(b"more")
    assert unpack(first + bytes(8) + second + bytes(4)) == CONTENT + b"more"
    with pytest.raises(Refusal, match="damaged"):
        unpack(first + second.replace(b"7zXZ", b"7zXY"))


def test_the_dictionary_of_any_level_is_allowed(unpack):
    assert unpack(xz_claiming(CONTENT, 256)) == CONTENT


@pytest.mark.parametrize(
    "pack",
    [
        lambda: xz_claiming(b"1", 512),
        lambda: lzma.compress(b"1") + xz_claiming(b"2", 512),
        lambda: b"\x5d" + GIGABYTE + lzma.compress(b"1", lzma.FORMAT_ALONE)[5:],
        lambda: seven_zip_claiming(METHOD.LZMA2, bytes([33])),
        lambda: seven_zip_claiming(METHOD.LZMA, b"\x5d" + GIGABYTE),
        lambda: seven_zip_claiming(METHOD.PPMD, b"\x06" + GIGABYTE),
    ],
)
def test_a_larger_dictionary_is_refused(unpack, pack):
    with pytest.raises(Refusal, match="its dictionary is larger than 256 MB"):
        unpack(pack())


@pytest.mark.parametrize(
    ("method", "copies", "problem"),
    [
        (METHOD.MISC_BROTLI, 1, "unusual way"),
        (METHOD.MISC_DEFLATE, 2, "unusual way"),
        (METHOD.CRYPT_AES256_SHA256, 1, "needs a password"),
    ],
)
def test_7z_packing_that_cannot_be_bounded(unpack, method, copies, problem):
    with pytest.raises(Refusal, match=problem):
        unpack(seven_zip_claiming(method, None, copies=copies))


def test_the_index_of_a_7z_is_judged_by_its_unpacked_size(unpack, monkeypatch):
    monkeypatch.setattr(reader, "MAX_INDEX", 1000)
    assert unpack(seven_zip(b"1", name="a" * 100)) == b"1"
    with pytest.raises(Refusal, match="its list of files is larger"):
        unpack(seven_zip(b"1", name="a" * 1000))
