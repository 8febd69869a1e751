"""The pictures of docs/editor.md, for `tests.screenshots`."""

from tests.support.editor import EditorDriver, first_map, first_waves


def draw_editor(game, shoot):
    def shoot_when_sharp(name):
        driver.until(lambda: driver.desk.field.settled)
        shoot(driver, name)

    driver = EditorDriver(game.app)
    first_map(driver)
    shoot_when_sharp("editor-map")
    first_waves(driver)
    shoot_when_sharp("editor-cap")
    driver.click("Raise the cap")
    driver.click("tool/Troops")
    driver.desk.field.camera.set_zoom(24)
    driver.desk.field.look_at((56, 35))
    driver.settle()
    shoot_when_sharp("editor-extras")
