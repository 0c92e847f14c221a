import random

from hypothesis import given
from hypothesis import strategies as st

from roundtrip.store.database import writing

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
