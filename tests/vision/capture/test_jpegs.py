from hypothesis import given
from hypothesis import strategies as st

from tests.support import seeded
from tests.vision.capture.cameras import jpeg, noise
from vision.capture.jpegs import END, START, split_jpegs

PLAIN = jpeg(noise(0, (8, 8)))
EXIF = b"Exif\0\0" + jpeg(noise(1, (4, 4)))
WITH_THUMBNAIL = PLAIN[:2] + b"\xff\xe1" + (len(EXIF) + 2).to_bytes(2) + EXIF + PLAIN[2:]

rubbish = st.binary(max_size=12).map(lambda data: data.replace(b"\xff", b"\xff\0"))
half_frames = st.sampled_from([b"", PLAIN[:-20], START + b"\xe0\0\4no header"])


@seeded
@given(
    st.lists(st.tuples(rubbish, half_frames, st.sampled_from([PLAIN, WITH_THUMBNAIL])), max_size=4),
    st.integers(1, 2000),
)
def test_whole_jpegs_are_found_wherever_the_stream_is_cut(parts, size):
    stream = b"".join(b"".join(part) for part in parts)
    found = split_jpegs(stream[at : at + size] for at in range(0, len(stream), size))
    assert list(found) == [whole for _, _, whole in parts]


@seeded
@given(
    st.lists(st.lists(st.sampled_from([START, END, b"\xff", b"\xda", b"\0", b"\2"])).map(b"".join))
)
def test_any_bytes_give_only_what_looks_like_a_jpeg(chunks):
    assert all(found.startswith(START) and found.endswith(END) for found in split_jpegs(chunks))
