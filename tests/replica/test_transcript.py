from hypothesis import given
from hypothesis import strategies as st

from replica.transcript import Transcript


@given(st.text("ab€", max_size=12), st.text("ab€", min_size=1, max_size=3))
def test_a_stream_of_single_bytes_never_shows_half_a_character_or_stop_string(text, stop):
    transcript, streamed = Transcript([stop]), ""
    for byte in text.encode():
        transcript.add(bytes([byte]))
        if transcript.stopped_by:
            break
        streamed += transcript.take(final=False)
    assert streamed + transcript.take(final=True) == transcript.text == text.partition(stop)[0]
