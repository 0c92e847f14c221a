import io
import random
import shutil
import zipfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from roundtrip.store import relays
from roundtrip.store.database import reading, writing

FORMAT_1 = Path(__file__).parents[2] / "fixtures/runs/format-1"
chunks = st.binary(max_size=40) | st.sampled_from([b"PK\x03\x04", b"PK\x01\x02", bytes(26), bytes(3000)])


def test_any_bytes_come_back_as_bytes_and_text_as_text(tmp_path):
    with writing(tmp_path, "relay") as store:

        @given(st.lists(chunks).map(b"".join))
        def check(data):
            files = {"binary": data, "text": data.decode("latin-1")}
            assert store.texts.unpack(store.texts.pack(files)) == files

        check()


def test_a_picture_that_every_step_keeps_is_stored_once(tmp_path):
    picture = random.Random(0).randbytes(100_000)
    with writing(tmp_path, "relay") as store:
        for step in range(20):
            with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
                archive.writestr("body.xml", f"<step>{step}</step>")
                archive.writestr(zipfile.ZipInfo("picture.png", (2030, 1, 1, 0, step, 0)), picture)
            reference = store.texts.put_file(buffer.getvalue())
            assert store.texts.get_file(reference) == buffer.getvalue()
            assert store.texts.put_file(buffer.getvalue()) == reference
        assert store.sql.execute("SELECT sum(length(data)) FROM pieces").fetchone()[0] < 110_000


def test_a_run_of_the_first_format_gains_binary_files_and_keeps_its_texts(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "run")
    with reading(folder) as store:
        relay = relays.all_relays(store)[0]
        first = relays.get_step(store, relay.id, 1)
    added = relays.Step(relay.reached + 1, "edit", "ok", {"a.docx": b"\0\xff", "b.txt": "text"})
    with writing(folder, "relay") as store, store.transaction():
        relays.add_step(store, relay.id, added)
    with reading(folder) as store:
        assert relays.get_step(store, relay.id, 1) == first
        assert relays.get_step(store, relay.id, added.k).files == added.files
