"""What a long sitting leaves behind is bounded. These count things, and time nothing."""


def test_untouched_examples_do_not_pile_up_behind_the_mode_switch(user):
    user.click_at(0.3, 0.3)
    own = user.store.workspace
    user.click("mode-classes")
    for _ in range(5):
        user.menu("example-line")
        user.click("mode-classes")
    assert [work.worth_keeping for work in user.store.parked] == [True, False]
    assert user.store.parked[0] is own


def test_the_undo_history_holds_tables_and_not_what_was_worked_out_from_them(user):
    user.click("pin")
    for step in range(8):
        user.click_at(0.2 + step / 5, 1.2 - step / 4)
    for _ in range(4):
        user.menu("undo")
    every = {document.data for document in user.store.workspace.history.entries}
    assert len(every) >= 7
    assert user.store.document.data.derived
    assert sum(bool(data.derived) for data in every) <= 2
