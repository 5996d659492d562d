"""The main job from end to end, by mouse and keyboard."""

from tests.desktop.replies import RIGHT_MEDIAN, WRONG_MEDIAN, replying


def test_fix_a_bug_read_the_diff_apply_it_and_undo_it(user, ollama):
    ollama.responder = replying(WRONG_MEDIAN, RIGHT_MEDIAN)
    user.click("Fix a bug")
    user.click("Remove python test_stats.py passes")
    stats = user.window.projects.current.folder / "stats.py"
    original = stats.read_text()
    user.type("Goal 1", "Fix the median in stats.py")
    user.click("Done when…")
    user.type("Command", "python test_stats.py")
    user.click("Add check")
    user.send()

    for words in ("Verified", "Your files are unchanged", "Failed before, passes now", "% 2 == 0"):
        assert words in user.reads()
    table = user.task.timeline.goals[1].critique.table
    assert [table.result(table.index(0, column)).passed for column in (0, 1)] == [False, True]
    assert table.best == 2
    user.open_cell(0, 0)
    assert "Attempt 1 · Your check" in user.reads()
    assert "median([4, 1, 3, 2])" in user.reads()
    assert stats.read_text() == original

    user.click("Apply selected")
    user.wait_for("Changed 1 file of yours")
    assert "% 2 == 0" in stats.read_text()
    user.click("Undo")
    user.wait_for("Undone")
    assert stats.read_text() == original


def test_a_memory_outlives_a_restart_and_is_shown_as_the_source(user, ollama):
    def answer(body):
        knows = "2202" in str(body["messages"])
        return replying("ssh -p 2202 web2" if knows else "ssh web2", kind="find")(body)

    ollama.responder = answer
    user.click("Memory")
    user.click("Add")
    user.type("Text", "Our servers take ssh on port 2202")
    user.click("Remember")
    user.wait_for("Remembered.")
    user.restart()

    user.click("Ask")
    user.type("Goal 1", "How do I ssh into web2?")
    user.send()
    assert "ssh -p 2202 web2" in user.reads()
    assert "From memory\nOur servers take ssh on port 2202" in user.reads()

    (entry,) = user.thrice.recall("ssh")
    user.thrice.forget(entry.id)
    user.click("Settings")
    user.click("Work")
    user.wait_for("A memory that has been erased")
    assert "Our servers" not in user.reads()
