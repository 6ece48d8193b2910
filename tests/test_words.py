from bot.names import checked_name
from bot.words import left_to_right

MARK = "\N{LEFT-TO-RIGHT MARK}"


def test_each_right_to_left_name_is_fenced_in_whole():
    fenced = left_to_right("عبد الله beat יוסי 11-4")
    assert fenced == f"{MARK}عبد الله{MARK} beat {MARK}יוסי{MARK} 11-4"
    assert left_to_right("Köln beat 田中 2-1") == "Köln beat 田中 2-1"


def test_a_name_copied_from_a_reply_is_the_same_name():
    assert checked_name(left_to_right("יוסי")) == "יוסי"
