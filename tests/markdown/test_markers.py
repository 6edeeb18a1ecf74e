from hypothesis import given, settings
from hypothesis import strategies as st

from botsmith.markdown import markers
from tests.support.checking import BLOCK, CLOSE, OPEN

PIECES = [OPEN, CLOSE, BLOCK, CLOSE.replace("a1", "b2"), "<untrusted-reference", "<!--", "-->"]
PIECES += ["\n", "\n\n", "\r\n", "```", "````", "~~~", "> ", "    ", "text", '"', "@a.md"]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def test_a_block_has_its_attributes_and_spans():
    text = f"Mine.\n\n{BLOCK}"
    [block] = markers.blocks(text)
    assert (block.id, block.source, block.fetched) == ("a1", "https://example.com", "2027-01-02")
    assert text[block.start : block.end] == BLOCK.strip()
    assert text[slice(*block.body)] == "The text.\n"


@settings(max_examples=500)
@given(texts)
def test_any_text_gives_blocks_in_order_that_do_not_overlap(text):
    edges = [edge for each in markers.blocks(text) for edge in (each.start, *each.body, each.end)]
    assert edges == sorted(edges)


@settings(max_examples=500)
@given(
    texts, st.sampled_from(["The text.", "Outside material.", "text\n", "example"]), st.booleans()
)
def test_the_quick_look_clears_only_what_the_scan_finds_sound(text, part, crlf):
    changed = BLOCK.replace(part, text).replace("\n", "\r\n" if crlf else "\n")
    if markers.is_one_sound_block(changed.encode()):
        blocks, faults = markers.scan(changed)
        assert ([block.is_sound for block in blocks], faults) == ([True], [])


def test_the_quick_look_clears_a_usual_block():
    assert markers.is_one_sound_block(BLOCK.encode())
