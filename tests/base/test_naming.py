import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from botsmith.base.naming import slug


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Returns & Refunds (2027)", "returns-refunds-2027"),
        ("Řízení škod", "rizeni-skod"),
        ("Hoàn tiền", "hoan-tien"),
        ("Größe—Maße", "grosse-masse"),
        ("Стоимость доставки", "stoimost-dostavki"),
        ("Новый пользователь", "novyy-polzovatel"),
        ("Επιστροφές", "epistrofes"),
        ("سياسة الاسترجاع", "sysh-lstrj"),
        ("退款政策", "tui-kuan-zheng-ce"),
        ("返金を判断する", "fan-jin-o-pan-duan-suru"),
        ("환불 정책", "hwan-bul-jeong-chaeg"),
        ("🚲 Acme® prices", "acme-prices"),
        ("🚲", "document"),
        ("ＣＯＮ", "con-document"),
    ],
)
def test_a_name_in_any_script_can_be_read(text, name, form):
    assert slug(unicodedata.normalize(form, text), "document") == name


@given(st.text())
def test_a_slug_is_a_short_plain_name_and_its_own_slug(text):
    name = slug(text, "document")
    assert re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", name) and len(name) <= 48
    assert slug(name, "document") == name
