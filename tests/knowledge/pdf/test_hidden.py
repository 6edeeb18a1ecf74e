"""Text that a reader of a PDF does not see, and text that only seems hidden."""

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.knowledge.convert.writing import notices
from tests.support.pdfs import WHITE, annotation, assembled, bar, lines, picture, text

BODY = ["A page that has enough words on it to be no scan at all."] * 3
PAGE = lines(60, 700, BODY)
SECRET = text(60, 600, "900k dollars")


@pytest.mark.parametrize(
    ("drawn", "marks"),
    [
        (text(60, 600, "900k dollars", style=WHITE), []),
        (text(60, 600, "900k dollars", style="0.99 g"), []),
        (text(60, 600, "900k dollars", style="3 Tr"), []),
        (text(60, 600, "900k dollars", style="/Clear gs"), []),
        (text(60, 600, "900k dollars", size=0.5), []),
        (text(60, 600, "900k dollars", style="0 0 9 9 re W n"), []),
        (text(-300, 600, "900k dollars"), []),
        (SECRET + bar(50, 595, 200, 16, WHITE), []),
        (SECRET + picture(50, 595, 200, 16, "00"), []),
        (SECRET + picture(50, 500, 200, 160), []),
        (SECRET + "q 14 w 50 603 m 200 603 l S Q", []),
        (SECRET + bar(50, 595, 200, 16) + text(62, 600, "REDACTED", style=WHITE), []),
        (bar(50, 595, 200, 16) + SECRET, []),
        (SECRET, [annotation("Square", (50, 595, 250, 611), "/IC [0 0 0] /C [0 0 0]")]),
        (SECRET, [annotation("Redact", (50, 595, 250, 611))]),
    ],
)
def test_hidden_words_are_left_out_and_the_user_is_told(read, drawn, marks):
    found, told = read(PAGE, drawn, annotations=marks)
    assert found.splitlines()[:3] == BODY
    assert found.splitlines()[3:] in ([], ["[Not read: blacked out]"], ["REDACTED"])
    assert told == (notices.HIDDEN_TEXT,)


def test_a_bar_hides_only_the_letters_under_it_and_leaves_a_mark(read):
    found, _ = read(
        text(60, 700, "Card 4111222233334444 paid", font="Courier"), bar(90, 697, 72, 12)
    )
    assert found == "Card [Not read: blacked out] 4444 paid"


@pytest.mark.parametrize(
    ("drawn", "marks"),
    [
        (bar(50, 595, 200, 16) + text(60, 600, "900k dollars", style=WHITE), []),
        (picture(50, 500, 200, 160, "20") + text(60, 600, "900k dollars", style=WHITE), []),
        (text(60, 600, "900k dollars", style="0.85 g"), []),
        (SECRET + bar(50, 595, 200, 16, "/Half gs 1 1 0 rg"), []),
        (SECRET + bar(50, 595, 200, 16, "/Marker gs 1 1 0 rg"), []),
        (SECRET, [annotation("Square", (50, 595, 250, 611), "/C [1 0 0]")]),
        (SECRET + text(60, 500, ". ", style=WHITE), []),  # Hidden, but no words.
    ],
)
def test_what_a_reader_sees_is_kept_without_a_notice(shown, drawn, marks):
    assert shown(PAGE, drawn, annotations=marks).splitlines() == [*BODY, "900k dollars"]


@pytest.mark.parametrize(
    "scan",
    [picture() + lines(60, 700, BODY, style="3 Tr"), PAGE + picture()],
    ids=["invisible", "behind the picture"],
)
def test_the_text_layer_of_a_scan_is_its_text(shown, scan):
    assert shown(scan).splitlines() == BODY


def test_a_scan_can_be_blacked_out_too(read):
    layer = lines(60, 700, BODY, style="3 Tr") + text(60, 600, "900k dollars", style="3 Tr")
    found, told = read(picture(), layer, bar(50, 595, 200, 16))
    assert found.splitlines() == [*BODY, "[Not read: blacked out]"]
    assert told == (notices.HIDDEN_TEXT,)


def test_a_file_with_nothing_to_see_is_refused(read):
    with pytest.raises(BotsmithError, match="no text that a reader can see"):
        read(text(60, 600, "900k dollars", style=WHITE))


@pytest.mark.parametrize(
    "drawn", ["/OC /{} BDC {} EMC ", "/OC /{0} BDC /Plain{0} Do EMC ", "/{} Do "]
)
def test_a_layer_that_is_switched_off(convert, drawn):
    def stream(content, about=""):
        return f"<< {about} /Length {len(content)} >>\nstream\n{content}\nendstream"

    on, off = text(60, 700, "The fee is 30"), text(60, 600, "The draft said 99")
    group = "/Subtype /Form /BBox [0 0 612 792]"
    layers = ("/OC 5 0 R", "/OC 6 0 R") if drawn == "/{} Do " else ("", "")
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [5 0 R 6 0 R] "
        "/D << /OFF [6 0 R] >> >> >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 /MediaBox [0 0 612 792] >>",
        "<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << /Font << /Helvetica "
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> "
        "/Properties << /On 5 0 R /Off 6 0 R >> "
        "/XObject << /On 7 0 R /Off 8 0 R /PlainOn 7 0 R /PlainOff 8 0 R >> >> >>",
        stream(drawn.format("On", on) + drawn.format("Off", off)),
        "<< /Type /OCG /Name (Final) >>",
        "<< /Type /OCG /Name (Draft) >>",
        stream(on, f"{group} {layers[0]}"),
        stream(off, f"{group} {layers[1]}"),
    ]
    converted = convert("a.pdf", assembled(objects))
    assert converted.text == "[Page 1]\n\nThe fee is 30"
    assert converted.notices == (notices.HIDDEN_TEXT,)
