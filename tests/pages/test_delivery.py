import asyncio
from concurrent.futures import ThreadPoolExecutor

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from pages.widgets import delivery

ACCEPT, CLOSE = {"type": "websocket.accept"}, {"type": "websocket.close"}


def frame(**fields):
    return {"type": "websocket.send", "bytes": ForwardMsg(**fields).SerializeToString()}


TEXT, KNOWN = frame(delta={"new_element": {"text": {"body": "Goal"}}}), frame(ref_hash="seen before")
FINISHED = frame(script_finished=ForwardMsg.FINISHED_SUCCESSFULLY)


def served(app, kind="websocket"):
    """`app` gets the function that sends, and the list of what has reached the browser."""
    arrived = []

    async def send(message):
        await asyncio.sleep(0)
        arrived.append(message)

    serve = delivery.whole_views(lambda scope, receive, put: app(put, arrived))
    with ThreadPoolExecutor() as pool:  # After a browser test, Playwright's event loop is running in this thread.
        pool.submit(asyncio.run, serve({"type": kind}, None, send)).result()
    return arrived


def test_elements_wait_for_the_end_of_their_script(monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE", 3600)

    async def app(put, arrived):
        for message in (ACCEPT, TEXT, KNOWN):
            await put(message)
        assert arrived == [ACCEPT]
        for message in (FINISHED, TEXT, CLOSE):
            await put(message)

    assert served(app) == [ACCEPT, TEXT, KNOWN, FINISHED, TEXT, CLOSE]


def test_a_slow_script_shows_what_it_has_and_nothing_is_lost_or_out_of_turn(monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE", 0)
    elements = [frame(ref_hash=str(number)) for number in range(50)]

    async def app(put, arrived):
        for number, message in enumerate(elements):
            await put(message)
            for _ in range(number % 4):
                await asyncio.sleep(0)
        assert arrived
        await put(FINISHED)

    assert served(app) == [*elements, FINISHED]


def test_a_container_that_takes_anothers_place_starts_empty():
    def at(place, **delta):
        return frame(delta=delta, metadata={"delta_path": [0, place]})

    charts, table, beside = (at(place, add_block={"id": key}) for place, key in ((1, "a"), (1, "b"), (2, "c")))

    async def app(put, arrived):
        for message in (charts, beside, FINISHED, charts, FINISHED, table, beside, FINISHED):
            await put(message)

    assert served(app)[3:] == [charts, FINISHED, at(1, new_element={"empty": {}}), table, beside, FINISHED]


def test_downloads_pass_straight_through():
    async def app(put, arrived):
        await put({"type": "http.response.body", "body": b"not a message"})

    assert len(served(app, "http")) == 1
