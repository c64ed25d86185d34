from llguidance import LLMatcher, LLTokenizer

from replica.grammar import _source

_BYTES = LLTokenizer("byte")


def admits(constraint, text):
    """Whether `text` is a whole answer within `constraint`, as a replica compiles it."""
    matcher = LLMatcher(_BYTES, _source(constraint), log_level=0)
    assert not matcher.is_error(), matcher.get_error()
    return matcher.consume_tokens(list(text.encode())) and matcher.is_accepting()
