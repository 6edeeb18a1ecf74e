"""Messages, pages saved as MHTML, and notebooks."""

import base64
import json
import struct
import uuid
from email.message import EmailMessage

import compressed_rtf
import pytest

from botsmith.base.errors import BotsmithError
from tests.support.changing import add
from tests.support.documents import pdf

FEE = "Die Gebühr beträgt 25 € für jede Rücksendung."
PICTURE = b"\x89PNG" + bytes(range(256))


def mail(subject="Neue Preise für Räder"):
    made = EmailMessage()
    made["Subject"], made["From"], made["To"] = subject, "Jörg <shop@example.com>", "a@example.com"
    made["Date"], made["Received"] = "Fri, 01 Jan 2027 09:00:00 +0100", "from inner.example.com"
    return made


def msg(properties, attachment, attached=None, names=None):
    """An Outlook file with one attachment, a file or a message. Streams fill whole sectors."""
    entries, sectors, chain = [], b"", []

    def store(data):
        nonlocal sectors
        first, number = len(chain), -(-len(data) // 512)
        sectors += data.ljust(number * 512, b"\0")
        chain.extend([*range(first + 1, first + number), -2])
        return first

    def storage(values, header):
        streams, table = {}, bytes(header)
        for number, value in values.items():
            if isinstance(value, int):
                table += struct.pack("<HH4xq", 3, number, value)
                continue
            kind = 0x1F if isinstance(value, str) else 0x102
            if isinstance(value, bytearray):  # Text in the message's code page.
                kind = 0x1E
            data = value.encode("utf-16-le") if kind == 0x1F else value
            streams[f"__substg1.0_{number:04X}{kind:04X}"] = data.ljust(
                4096, b"\n" if kind == 0x102 else b"\0"
            )
            table += struct.pack("<HH12x", kind, number)
        streams["__properties_version1.0"] = table.ljust(4096 + header % 16, b"\0")
        return [(name, 2, store(data), len(data)) for name, data in streams.items()]

    outer, inner = storage(properties, 32), storage(attachment, 8)
    entries = [("Root Entry", 5, -2, 0), *outer, ("__attach_version1.0_#00000000", 1, 0, 0), *inner]
    if attached:
        entries += [("__substg1.0_3701000D", 1, 0, 0), *storage(attached, 24)]
    beside = {}
    if names:
        beside[len(outer) + 1] = len(entries)
        entries += [("__nameid_version1.0", 1, 0, 0), *storage(names, 0)]
    directory = b""
    for at, (name, kind, first, size) in enumerate(entries):
        is_last = at + 1 in (len(entries), *beside.values())
        right = beside.get(at, -1 if kind != 2 or is_last else at + 1)
        child, spelled = -1 if kind == 2 else at + 1, name.encode("utf-16-le")
        fields = spelled, len(spelled) + 2, kind, 1, -1, right, child, first, size
        directory += struct.pack("<64sHBBiii36xiQ", *fields)
    start = store(directory)
    fields = (
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        0x3E,
        3,
        0xFFFE,
        9,
        6,
        1,
        start,
        4096,
        -2,
        0,
        -2,
        0,
    )
    header = struct.pack("<8s16x5H10xii4x5ii", *fields, len(chain)).ljust(512, b"\xff")
    return header + sectors + struct.pack(f"<{len(chain) + 1}i", *chain, -3).ljust(512, b"\xff")


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-15"])
@pytest.mark.parametrize("coding", ["base64", "quoted-printable", "8bit"])
def test_a_message_is_what_its_reader_sees(convert, charset, coding):
    made = mail()
    made.set_content(FEE, charset=charset, cte=coding)
    converted = convert("a.eml", made.as_bytes())
    assert converted.title == "Neue Preise für Räder"
    assert converted.text.splitlines() == [
        "- From: Jörg <shop@example.com>",
        "- To: a@example.com",
        "- Date: Fri, 01 Jan 2027 09:00:00 +0100",
        "",
        FEE,
    ]


def test_the_richest_form_is_read_whole_with_its_signature_and_quotation(convert):
    made = mail()
    made.set_content("Please use a program that shows HTML.")
    body = (
        "<div>Hello,</div><table><tr><th>Item<th>Price<tr><td>Bell<td>5 €</table>"
        '<div class="gmail_signature"><a href="https://a.test">Acme</a>, open 9 to 5</div>'
        '<div class="gmail_quote">Ann wrote:<blockquote>What is a bell?</blockquote></div>'
    )
    made.add_alternative(body, subtype="html")
    made.get_payload()[1].add_related(PICTURE, "image", "png", cid="<logo>")
    converted = convert("a.eml", made.as_bytes())
    for words in ("Hello,", "| Bell | 5 € |", "open 9 to 5", "Ann wrote:", "> What is a bell?"):
        assert words in converted.text
    assert "Please use" not in converted.text and not converted.notices


def test_attachments_are_read_or_marked(convert):
    made, earlier = mail(), mail("Earlier")
    made.set_content("See these.")
    earlier.set_content(FEE)
    made.add_attachment(pdf("A bell costs 5"), "application", "pdf", filename="prices.pdf")
    made.add_attachment(b"%PDF-", "application", "pdf", filename="broken.pdf")
    made.add_attachment(PICTURE, "application", "octet-stream", filename="plan.dwg")
    made.add_attachment("KEY=hunter2", filename=".env")
    made.add_attachment(earlier)
    converted = convert("a.eml", made.as_bytes())
    assert "## Attachment: prices.pdf\n\n[Page 1]\n\nA bell costs 5" in converted.text
    assert converted.text.count("[Not read: Attachment: ") == 3
    assert FEE in converted.text and "hunter2" not in converted.text
    assert "attachments were not read" in converted.notices[0]


def test_lines_that_the_sender_broke_are_joined(convert):
    saved = "Content-Type: text/plain; format=flowed\r\n\r\nIt takes \r\n30 \r\ndays.\r\n-- \r\nAnn"
    assert convert("a.eml", saved).text == "It takes 30 days.\n--\nAnn"


def test_a_message_that_names_parts_and_has_none_keeps_its_text(convert):
    assert convert("a.eml", "Content-Type: multipart/mixed; boundary=b\n\nHello").text == "Hello"


@pytest.mark.parametrize("ending", ["\r\n", "\r", "  \n"])
@pytest.mark.parametrize("coding", ["base64", "quoted-printable"])
def test_line_endings_that_changed_on_the_way_make_no_difference(convert, coding, ending):
    made = mail()
    made.set_content(FEE * 3, cte=coding)
    assert convert("a.eml", made.as_string().replace("\n", ending)).text.endswith(FEE * 3)


def test_an_encrypted_message_is_refused(convert):
    with pytest.raises(BotsmithError, match="encrypted"):
        convert("a.eml", "Content-Type: application/pkcs7-mime\n\nMIAGCSqG")


@pytest.mark.parametrize(
    "body", [{0x1000: FEE}, {0x1013: f"<p>{FEE}</p>".encode("iso8859-15"), 0x3FDE: 28605}]
)
def test_an_outlook_message_is_read_into_a_bot(bot, stored, home, body):
    headers = {0x37: "Preise", 0xC1A: "Jörg", 0xC1F: "shop@example.com", 0xE04: "Ann"}
    data = msg(headers | body, {0x3707: "prices.csv", 0x3701: b"Item,Price\nBell,5\n"})
    (home / "a.msg").write_bytes(data)
    (home / "cut.msg").write_bytes(data[:2000])
    whole, cut = add(bot, [home / "a.msg", home / "cut.msg"])
    assert whole.status == "added" and "damaged" in cut.message
    [text] = stored().values()
    assert f'# Preise\n\n- From: "Jörg" <shop@example.com>\n- To: Ann\n\n{FEE}' in text
    assert "| Bell | 5 |" in text


@pytest.mark.parametrize("name", ["a.mhtml", "a.mht", "wiki-export.doc"])
def test_a_page_saved_in_one_file_is_that_page(convert, name):
    made = EmailMessage()
    made["From"], made["Subject"] = "<Saved by Blink>", "Returns"
    body = (
        '<html><head><link rel="stylesheet" href="cid:css-1"></head><body><h1>Returns</h1>'
        f'<p>{FEE} <a href="terms?token=hunter2">Terms</a></p><p class="old">It is free.</p>'
    )
    place = "Content-Location: https://a.test/help/?token=hunter2"
    made.set_content(body, subtype="html", cte="quoted-printable", headers=[place])
    made.add_related(
        ".old { display: none }", subtype="css", headers=["Content-Location: cid:css-1"]
    )
    made.add_related(PICTURE, "image", "png")
    text = convert(name, made.as_bytes()).text
    assert text == f"# Returns\n\n{FEE} [Terms](https://a.test/help/terms?token=)"


def test_text_that_only_shows_a_message_stays_text(convert):
    saved = "MIME-Version: 1.0\nContent-Type: multipart/related\n\nis how one begins."
    assert convert("a.txt", saved).text == saved
    assert convert("a.msg", "int32 x\n").text == "int32 x\n"


def test_a_notebook_is_its_cells_and_their_text(convert):
    picture = base64.b64encode(PICTURE).decode()
    table = "<table><tr><th>Month<th>Sales<tr><td>May<td>40</table>"
    outputs = [
        {"text": ["10%\r100%\n", "\x1b[32mDone\x1b[0m\n"]},
        {"data": {"image/png": picture, "text/plain": ["<Figure>"]}},
        {"data": {"text/html": [table], "text/plain": "..."}},
        {"ename": "KeyError", "evalue": "'June'", "traceback": ["long"]},
    ]
    cells = [
        {"cell_type": "markdown", "source": ["# Sales\n", f"![](data:image/png;base64,{picture})"]},
        {"cell_type": "code", "source": "# A comment\nplot()", "outputs": outputs},
        {"cell_type": "code", "source": [], "outputs": []},
    ]
    saved = json.dumps({"cells": cells, "metadata": {"language_info": {"name": "python"}}})
    converted = convert("a.ipynb", saved)
    assert converted.text.split("\n\n") == [
        "# Sales\n[Not read: a picture]",
        "```python\n# A comment\nplot()\n```",
        "Output:",
        "```\n100%\n\x1b[32mDone\x1b[0m\n```",
        "[Not read: a picture]",
        "| Month | Sales |\n| --- | --- |\n| May | 40 |",
        "```\nKeyError: 'June'\n```",
    ]
    assert converted.notices
    with pytest.raises(BotsmithError, match="damaged"):
        convert("a.ipynb", saved[:-5])


def test_an_outlook_message_in_rich_text_with_a_message_attached(convert):
    rich = compressed_rtf.compress(rb"{\rtf1\ansi Bell $19{\super 99}\par}")
    outer = {0x37: "Prices", 0x1000: "Bell $1999", 0x1009: rich}
    data = msg(outer, {0x3001: "Earlier"}, {0x37: "Fees", 0x1000: FEE})
    assert convert("a.msg", data).text == f"Bell $19⁹⁹\n\n## Attachment: Earlier\n\nFees\n\n{FEE}"


def test_html_that_outlook_keeps_inside_rich_text_is_read(convert):
    rich = (
        rb"{\rtf1\ansi\ansicpg1252\fromhtml1{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 A;}}"
        rb"{\*\htmltag64 <p>}\htmlrtf {\f0 only for rich text \htmlrtf0 Bell \{1\} {\*\htmltag <s>}"
        rb"\'8025{\*\htmltag </s>}{\*\htmltag84 &amp;}\htmlrtf &\htmlrtf0  19{\*\htmltag <sup>}99"
        rb"{\*\mhtmltag <b>}{\*\htmltag </sup>} \u8804?5 {\f1\'e4\'e0}\htmlrtf\par}\htmlrtf0 }"
    )
    data = msg({0x37: "Prices", 0x1000: "Bell 25 1999", 0x1009: compressed_rtf.compress(rich)}, {})
    assert convert("a.msg", data).text.startswith("Bell {1} ~~€25~~& 19⁹⁹ ≤5 да\n")


@pytest.mark.parametrize(
    ("declared", "code_page", "words"),
    [
        ({0x3FDE: 28591}, 1252, "“Bell” 5 €"),
        ({0x3FDE: 950}, 950, "格式測試"),
        ({0x3FDE: 20866}, 1251, "Цена"),
        ({0x3FDE: 65001, 0x3FFD: 1250}, 1250, "Łódź"),
    ],
)
def test_an_outlook_message_in_an_old_code_page(convert, declared, code_page, words):
    text = bytearray(words.encode(f"cp{code_page}"))
    converted = convert("a.msg", msg({0x37: text, 0x1000: text} | declared, {}))
    assert converted.title == words and converted.text.startswith(words)


def test_a_signed_outlook_message_keeps_its_attachments(convert):
    made = EmailMessage()
    made.set_content(FEE)
    made.add_attachment("Item,Price\nBell,5\n", subtype="csv", filename="prices.csv")
    made.add_attachment(b"0", "application", "pkcs7-signature")
    data = msg({0x37: "Fees"}, {0x370E: "multipart/signed", 0x3701: made.as_bytes()})
    converted = convert("a.msg", data)
    assert FEE in converted.text and "| Bell | 5 |" in converted.text and not converted.notices


def test_an_appointment_has_its_time_and_place_and_no_directory_address(convert):
    names = {
        2: uuid.UUID("00062002-0000-0000-C000-000000000046").bytes_le,
        3: struct.pack("<IHHIHH", 0x820D, 6, 0, 0x8208, 6, 1),
    }
    sender = {0xC1A: "Ann", 0xC1F: "/O=SHOP/CN=ANN", 0x3A08: "0800 123"}
    item = {0x37: "Training", 0x8000: 131327802000000000, 0x8001: "Room 4", **sender}
    assert convert("a.msg", msg(item, {}, names=names)).text.splitlines()[:4] == [
        "- From: Ann",
        "- Starts: Tue, 28 Feb 2017 18:30:00 +0000",
        "- Place: Room 4",
        "- Work phone: 0800 123",
    ]
