from haversack.ui.features.files.opening import load_sample


def get_mean_lightness(window):
    return window.grab().toImage().smoothScaled(1, 1).pixelColor(0, 0).lightness()


def test_theme_menu_switches_between_dark_and_light(open_window):
    driver = open_window(load_sample("slots"))
    driver.choose_menu("View", "Theme", "Dark")
    assert get_mean_lightness(driver.window) < 80
    driver.choose_menu("View", "Theme", "Light")
    assert get_mean_lightness(driver.window) > 200
