"""The campaign screen: the story so far, the battle to come, and the company."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.content.campaigns import built_in_campaign
from game.content.language import tr
from game.control.campaign.diary import Diary
from game.control.saving import Keeper
from game.control.terms import fresh_seed
from game.control.wording.names import story
from game.rules.rulesets import RULESETS
from game.ui import notices, theme
from game.ui.app import App, Screen
from game.ui.battle.dialogs import briefing_rows
from game.ui.campaign.panels import draw_roster, draw_story, epilogue
from game.ui.choices import OPPONENTS, Choices, named
from game.ui.gui import Gui, Row, columns
from game.ui.portrait import still_stage

_STORY, _COMPANY = 330, 330

Way = Callable[[], None]


class CampaignScreen(Screen):
    def __init__(self, app: App, play: Callable[[Keeper, Way], None], back: Way) -> None:
        super().__init__(app)
        self._play, self._back = play, back
        self.diary = Diary(built_in_campaign(), fresh_seed())
        self._asking = False
        self._refresh()

    def _refresh(self) -> None:
        journey = self.diary.journey
        self._coming = None
        if journey.chapter:
            loaded = journey.load()
            stage = still_stage(loaded.map, journey.terms.applied_to(loaded.scenario), (0,))
            stage.zone_names = False
            self._coming = loaded.scenario.setup, stage
        self._report()

    def _report(self) -> None:
        while self.diary.troubles:
            self.app.notices.tell(*self.diary.troubles.pop(0))

    def _fight(self) -> None:
        if self._coming:
            self._play(self.diary.fight(), self._return)
            self._report()

    def _return(self) -> None:
        self.app.show(self)
        self.diary.settle()
        self._refresh()

    def _ask(self, asking: bool) -> None:
        self._asking = asking

    def _start_over(self) -> None:
        self._asking = False
        self.diary.start_over(fresh_seed())
        self._refresh()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._ask(False) if self._asking else self._back()
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._ask(False) if self._asking else self._fight()

    def draw(self, gui: Gui) -> None:
        area, journey = gui.area, self.diary.journey
        gui.fill(area, theme.BACK)
        gui.fill(Rect(0, 0, _STORY, area.height), theme.PANEL)
        gui.text(Row(story(journey.campaign.title, True), theme.BRASS, 22, True), (16, 14), width=_STORY - 32)
        draw_story(gui, Rect(16, 56, _STORY - 22, area.height - 140), journey)
        back, over = columns(Rect(16, area.bottom - 68, _STORY - 32, 52), 2, 8)
        gui.button(tr("Back"), back, self._back, size=15)
        gui.button(tr("Start over"), over, partial(self._ask, True) if self.diary.begun else None, size=15)
        self._draw_battle(gui, Rect(_STORY + 20, 14, area.width - _STORY - _COMPANY - 40, area.height - 28))
        self._draw_company(gui, Rect(area.right - _COMPANY, 0, _COMPANY, area.height))
        if self._asking:
            answers: list[notices.Answer] = [
                (tr("Keep this one"), partial(self._ask, False)),
                (tr("Start over"), self._start_over),
            ]
            notices.ask(
                gui, tr("Start the campaign over?"), tr("This company and its story will be lost."), answers
            )

    def _draw_battle(self, gui: Gui, rect: Rect) -> None:
        journey = self.diary.journey
        if not (self._coming and journey.chapter):
            for index, (dx, dy, width) in enumerate(((-130, -150, 300), (120, -170, 340), (0, -110, 280))):
                gui.image(
                    f"effects/puff-{index}",
                    (rect.centerx + dx, rect.centery + dy),
                    width,
                    (255, 255, 255, 30),
                )
            gui.rows(epilogue(journey), rect.left + 50, rect.centery - 130, rect.width - 100)
            return
        setup, stage = self._coming
        title = tr("Battle {n}: {title}", n=len(journey.fought) + 1, title=story(journey.chapter.title, True))
        gui.text(Row(title, size=24, bold=True), rect.topleft, width=rect.width)
        height = min(rect.height - 240, rect.width * setup.board.height // setup.board.width + 10)
        picture = Rect(rect.left, rect.top + 44, rect.width, height)
        stage.camera.frame(gui.pixels(picture))
        stage.draw(gui.screen)
        rows = [Row(story(journey.chapter.story, True), size=16), Row("", size=10), *briefing_rows(setup, 0)]
        gui.rows(rows, rect.left, picture.bottom + 14, rect.width)

    def _draw_company(self, gui: Gui, rect: Rect) -> None:
        gui.fill(rect, theme.PANEL)
        diary, room = self.diary, rect.inflate(-32, -32)
        progress = diary.journey.progress
        gui.text(Row(tr("The company"), theme.BRASS, 17, True), room.topleft)
        foot = room.bottom - (84 if diary.begun else 206)
        draw_roster(gui, Rect(room.left, room.top + 38, room.width + 8, foot - room.top - 42), diary.journey)
        if diary.begun:
            terms = tr(
                "{rules} rules. Opponent: {opponent}",
                rules=tr(progress.rules.capitalize()),
                opponent=tr(progress.opponent.capitalize()),
            )
            gui.text(Row(terms, theme.MUTED), (room.centerx, foot + 4), "midtop", room.width)
        else:
            column = Choices(gui, Rect(room.left, foot + 6, room.width, 30))
            column.choose(tr("Rules"), named(RULESETS), progress.rules, partial(diary.choose, "rules"))
            opponent = partial(diary.choose, "opponent")
            column.choose(tr("Opponent"), named(OPPONENTS), progress.opponent, opponent, len(OPPONENTS))
        label = tr("Continue") if diary.begun else tr("Begin the campaign")
        if diary.battle:
            label = tr("Continue the battle")
        start = Rect(room.left, room.bottom - 52, room.width, 52)
        gui.button(label, start, self._fight if self._coming else None, primary=True, size=17)
