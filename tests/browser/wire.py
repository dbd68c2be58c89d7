"""Views of a real server, read from its socket with no browser to draw them. It is many times quicker."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


class View(list):
    """Elements as pairs of kind and content. `link` is what the address bar then holds."""

    link = ""

    def all(self, kind):
        return [content for each, content in self if each == kind]


@contextmanager
def tab(address):
    """A function from a link, such as `shots?part=if`, and any `WidgetState`s that the user changes, to the view."""

    def show(link, changes=()):
        asked, parts, view = BackMsg(), urlsplit(link), View()
        asked.rerun_script.page_name, asked.rerun_script.query_string = parts.path, parts.query
        asked.rerun_script.widget_states.widgets.extend(changes)
        socket.send(asked.SerializeToString())
        view.link = link
        while not (message := ForwardMsg.FromString(socket.recv(120))).HasField("script_finished"):
            if message.HasField("page_info_changed"):
                view.link = f"{parts.path}?{message.page_info_changed.query_string}"
            elif kind := message.delta.new_element.WhichOneof("type"):
                view.append((kind, getattr(message.delta.new_element, kind)))
        return view

    with connect(f"ws://{urlsplit(address).netloc}/_stcore/stream", proxy=None, max_size=None) as socket:
        yield show
