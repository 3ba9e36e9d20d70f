from haversack.ui.actions.ids import ActionId


def test_first_launch_opens_sample_and_next_launch_opens_last_file(launch_window, tmp_path):
    first = launch_window()
    assert (first.selection.character.name, "sample" in first.notice) == ("Brenna", True)
    first.type_text("bell\r")
    first.queue_responses(tmp_path / "mine").run_action(ActionId.SAVE)
    saved_sheet = first.sheet
    first.window.close()
    second = launch_window()
    assert (second.sheet, second.window.binding.path) == (saved_sheet, tmp_path / "mine.haversack")
    assert not second.window.isWindowModified()
    assert second.list_menu_actions("File", "Open Recent")[0].text().startswith("mine.haversack")
