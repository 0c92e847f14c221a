import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import roundtrip
from roundtrip.store.database import writing
from roundtrip.store.texts import DamagedText
from tests.support.talk import talk, write_seeds

texts = st.text(st.characters(), max_size=80)
values = st.recursive(
    texts | st.integers() | st.none(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["$text", "$$text", "text", "a"]), inner),
)


def test_whatever_is_packed_comes_back(tmp_path):
    with writing(tmp_path, "relay") as store:

        @given(values, texts)
        def check(value, like):
            store.texts.put(like)
            assert store.texts.unpack(store.texts.pack(value, like)) == value

        check()


def test_a_relays_replies_and_documents_take_little_more_room_than_their_changes(tmp_path):
    document = random.Random(0).randbytes(6000).hex()
    with writing(tmp_path, "relay") as store:
        store.texts.put(document)
        for step in range(20):
            edited = f"{document[: step * 500]}é{document[step * 500 :]}"
            reply = f"Here:\n```a\n{edited}```"
            assert store.texts.get(store.texts.put(reply, like=document)) == reply
            assert store.texts.get(store.texts.put(edited, within=[reply])) == edited
            document = edited
        assert store.sql.execute("SELECT sum(length(data)) FROM texts").fetchone()[0] < 12_000


def test_no_flipped_bit_gives_another_text(tmp_path):
    seed = talk(cues=3)
    texts = [seed, f"Here:\n{seed.upper()[:40]}{seed}", seed[20:90]]
    with writing(tmp_path, "relay") as store:
        ids = [store.texts.put(seed), store.texts.put(texts[1], like=seed), store.texts.put(texts[2], texts[1:2])]
        changes = [("start", ids[2], 21), ("length", ids[2], 69), ("parent", ids[2], ids[2]), ("parent", ids[1], 99)]
        for text_id, data in store.sql.execute("SELECT id, data FROM texts WHERE data NOT NULL").fetchall():
            for bit in range(8 * len(data)):
                changes.append(("data", text_id, (int.from_bytes(data) ^ 1 << bit).to_bytes(len(data))))
        noticed = 0
        for column, text_id, value in changes:
            store.sql.execute("BEGIN")
            store.sql.execute(f"UPDATE texts SET {column} = ? WHERE id = ?", (value, text_id))
            try:
                assert list(map(store.texts.get, ids)) == texts
            except DamagedText:
                noticed += 1
            store.sql.rollback()
        assert noticed > 0.9 * len(changes)


@pytest.mark.parametrize("command", [("rescore", "run"), ("show", "run", "--step", 2)])
def test_a_damaged_text_is_reported_and_changes_no_score(cli, server, command):
    cli("run", write_seeds(), "-m", "server/lossy", "-n", 1, "--api-base", server.url, "--out", "run")
    before = roundtrip.load("run").steps["score"].iloc[-1]
    with writing(Path("run"), "relay") as store:
        store.sql.execute("UPDATE texts SET length = length - 64 WHERE data IS NULL")
    assert "is damaged: stored text" in " ".join(cli(*command, expect=1).err.split())
    assert roundtrip.load("run").steps["score"].iloc[-1] == before
