"""Makes the reader forget its words, so that a statement is to it as one in an unknown language."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from extraction.statements import vocabulary

LEXICONS = {
    name.lower(): lexicon for name, lexicon in vars(vocabulary).items() if isinstance(lexicon, vocabulary.Lexicon)
}
ALL = (*LEXICONS, "words")


@contextmanager
def forgetting(*names: str) -> Iterator[None]:
    """Empties these tables of the vocabulary, which are among `ALL`."""
    with ExitStack() as stack:
        for name in names:
            for lexicon in vocabulary.WORDS.values() if name == "words" else [LEXICONS[name]]:
                stack.enter_context(patch.multiple(lexicon, _meanings={}, _longest={}))
        yield
