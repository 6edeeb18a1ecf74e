from botsmith.cli import console


def test_columns_line_up_whatever_the_script(capsys):
    console.table([["返金デスク", "one"], ["cafe\u0301", "two"], ["refund-desk", "three"]])
    lines = ["返金デスク   one", "cafe\u0301         two", "refund-desk  three"]
    assert capsys.readouterr().out.splitlines() == lines


def test_wide_letters_are_cut_to_the_room_that_there_is():
    assert console.shortened("返金に答えるボット", 10) == "返金に..."
    assert console.shortened("返金に答え", 10) == "返金に答え"
