"""A small video with its time drawn in each frame, made with Pillow alone.

A lossy WebP picture is a VP8 key frame, and a WebM file is such frames in nested elements, with an index.
"""

import io
import struct

from PIL import Image, ImageDraw

WIDTH, HEIGHT, BITS = 160, 90, 10
# Notes each frame that is put on the screen, as the second that its bars spell.
WATCH_FRAMES = f"""video => {{
    const canvas = new OffscreenCanvas({WIDTH}, {HEIGHT}).getContext("2d");
    const note = () => {{
        canvas.drawImage(video, 0, 0);
        const bright = (bit) => canvas.getImageData((bit + 0.5) * {WIDTH // BITS}, 80, 1, 1).data[0] > 128;
        video.dataset.second = [...Array({BITS}).keys()].reduce((sum, bit) => sum + (bright(bit) << bit), 0);
        if (!video.paused) video.dataset.played ??= video.dataset.second;
        video.requestVideoFrameCallback(note);
    }};
    note();
}}"""


def _frame(second):
    picture = Image.new("RGB", (WIDTH, HEIGHT), "darkgreen")
    draw, bar = ImageDraw.Draw(picture), WIDTH // BITS
    draw.text((30, 12), f"{second // 60}:{second % 60:02}", font_size=40)
    for bit in range(BITS):
        draw.rectangle((bit * bar, 70, (bit + 1) * bar, HEIGHT), "white" if second >> bit & 1 else "black")
    file = io.BytesIO()
    picture.save(file, "webp", method=0)
    kind, size = struct.unpack_from("<4sI", file.getvalue(), 12)
    assert kind == b"VP8 "
    return file.getvalue()[20 : 20 + size]


def _head(name, size):
    return bytes.fromhex(name) + (1 << 56 | size).to_bytes(8)


def _element(name, *parts):
    content = b"".join(part.to_bytes(8) if isinstance(part, int) else part for part in parts)
    return _head(name, len(content)) + content


def write_film(path, seconds, hole=0):
    """One frame a second. A `hole` of so many bytes, which take no room on the disk, lies before the last half."""
    info = _element("1549A966", _element("2AD7B1", 10**6), _element("4489", struct.pack(">d", 1000 * seconds)))
    size = _element("E0", _element("B0", WIDTH), _element("BA", HEIGHT))
    track = _element("D7", 1), _element("73C5", 1), _element("83", 1), _element("86", b"V_VP8"), size
    opening = info + _element("1654AE6B", _element("AE", *track))
    clusters = [
        _element("1F43B675", _element("E7", 1000 * second), _element("A3", b"\x81\0\0\x80", _frame(second)))
        for second in range(seconds)
    ]
    void = _head("EC", hole)

    def index(place):
        points = []
        for second, cluster in enumerate(clusters):
            place += len(void) + hole if second == seconds // 2 else 0
            where = _element("B7", _element("F7", 1), _element("F1", place))
            points.append(_element("BB", _element("B3", 1000 * second), where))
            place += len(cluster)
        return _element("1C53BB6B", *points)

    early = opening + index(len(opening) + len(index(0))) + b"".join(clusters[: seconds // 2]) + void
    late = b"".join(clusters[seconds // 2 :])
    with path.open("wb") as file:
        file.write(_element("1A45DFA3", _element("4282", b"webm")))
        file.write(_head("18538067", len(early) + hole + len(late)) + early)
        file.seek(hole, io.SEEK_CUR)
        file.write(late)
    return path


def go_to(video, second):
    """As by dragging its slider, and pausing."""
    video.evaluate(
        """async (video, second) => {
            while (!video.readyState) await new Promise((later) => setTimeout(later, 20));
            video.pause();
            video.currentTime = second;
            await new Promise((done) => video.addEventListener("seeked", done, { once: true }));
        }""",
        second,
    )
