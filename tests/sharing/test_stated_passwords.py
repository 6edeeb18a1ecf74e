import pytest

from botsmith.knowledge import secrets
from botsmith.sharing import stated_passwords

STATED = [
    "The Wi-Fi password is Sunflower22.",
    "The password for the shop's till is now **Tr0ub4dor&3**, until May.",
    'Our password is "sunflower", as ever.',
    "Sign in as anna with the password Zx81kqPw93 and open the till.",
    "The door's passcode is 48213977.",
    "We changed the password to\nBlueHorseStaple last week.",
    "The guest password is: `Sunflower22`",
    "**Password:** Sunflower22",
    "Das WLAN-Passwort lautet Sonnenblume22.",
    "Le mot de passe du Wi-Fi est Tournesol22.",
    "La contraseña es Girasol22.",
    "パスワードはHimawari22です。",
]
ONLY_MENTIONED = [
    "The password is required, and the password is case-sensitive.",
    "Each password is SHA-256 hashed, and the password is base64-encoded.",
    "A password is 12-character text. Send a password to help@shop.example.",
    "If your password is Summer2027, change it.",
    "Run it with --user-password secret123 to try.",
    "The default password is admin123.",
    "The password is `YOUR_PASSWORD_1`, and the password is in `DB_PASS2`.",
    "Call it with password=args.password2, and read password_v2_file.",
    "The password for Office365 is the same as for mail.",
]


@pytest.mark.parametrize("sentence", STATED + ONLY_MENTIONED)
def test_a_password_in_a_sentence_is_told_from_talk_of_one(sentence):
    filler = "We open at nine and close at five.\n\n" * 30
    handbook = f"{filler}{sentence}\n\n{filler}"
    assert any(stated_passwords.find(handbook)) == (sentence in STATED)
    assert not secrets.held("handbook.md", handbook)  # Its own bot may know it.
