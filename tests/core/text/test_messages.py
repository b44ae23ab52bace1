import pickle

import pytest

import icetable
from icetable.core.text.messages import Mention, Message, Reader

NAMES = ["Ann", "Seat 1", "{who}"]
ANN, WATCHER = Reader(NAMES, seat=0), Reader(NAMES)


@pytest.mark.parametrize(
    ("message", "for_ann", "for_a_watcher"),
    [
        (Message("{a} {a:has|have} won.", a=Mention(0)), "You have won.", "Ann has won."),
        (Message("It hit {a:'s} die.", a=Mention(0)), "It hit your die.", "It hit Ann's die."),
        (Message("Bust! {a} lost.", a=Mention(0)), "Bust! You lost.", "Bust! Ann lost."),
        (Message("{a} {a:wins|win}.", a=[Mention(0)]), "You win.", "Ann wins."),
        (
            Message("{a} {a:wins|win}.", a=[Mention(2), Mention(1), Mention(0)]),
            "{who}, Seat 1 and you win.",
            "{who}, Seat 1 and Ann win.",
        ),
    ],
)
def test_a_reader_is_you_only_in_their_own_seat(message, for_ann, for_a_watcher):
    assert (message.render(ANN), message.render(WATCHER)) == (for_ann, for_a_watcher)


def test_a_name_is_a_part_of_its_own_and_is_never_read_as_a_seat():
    assert Message("{a} paid {b}.", a=Mention(1), b=Mention(2)).parts(ANN) == [
        {"text": "Seat 1", "seat": 1},
        {"text": " paid ", "seat": None},
        {"text": "{who}", "seat": 2},
        {"text": ".", "seat": None},
    ]


def test_numbers_lists_and_sentences_are_put_into_words():
    price = Message("{n:,} {n:coin|coins}", n=1200)
    pay = Message("Pay {choices:or}.", choices=[price, Message("{n} {n:coin|coins}", n=1)])
    assert str(Message.joined(pay, Message(), Message("Now."))) == "Pay 1,200 coins or 1 coin. Now."


def test_an_outside_games_text_keeps_its_braces_and_gains_its_names():
    message = Message.from_text("Seat 2 took {3} from Seat 1's hand.")
    assert str(message) == "Seat 2 took {3} from Seat 1's hand."
    assert message.render(Reader(["Ann", "Bo"], 0)) == "Bo took {3} from your hand."


def test_a_refusal_has_its_rule_apart_from_its_notation_also_after_pickling():
    state = icetable.replay("game: icedice\nrolled red small/large")
    with pytest.raises(icetable.IllegalMove) as raised:
        state.play("take blue small")
    refusal = pickle.loads(pickle.dumps(raised.value))
    assert str(refusal) == "cannot play 'take blue small': the dice show red small/large"
    assert str(refusal.message) == "the dice show red small/large"
