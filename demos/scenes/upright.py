"""A hero who can turn, beside one who cannot."""

from math import degrees

from demos import sprites
from demos.controls import Dial, Handle
from demos.diagram import Readout
from demos.experiment import EngineExperiment
from shared.physics import Body
from shared.rules.geometry import Rect
from shared.rules.overlay import DotFigure, Figure, Role
from shared.text.i18n import N_, _

LEDGE = (66, 84)


class Upright(EngineExperiment):
    name = "upright"
    title = N_("Staying upright")
    terms = N_("moment of inertia, fixed rotation")
    lesson = N_(
        "To the engine a hero is a box, and a box that lands on a corner tips over. Give it an "
        "infinite moment of inertia and no blow can turn it. Down 100's hero has one."
    )
    try_this = N_("Drop the heroes with just a toe on the ledge, then add some sideways speed.")
    in_practice = N_("Fix rotation for characters, and leave it free for crates and debris.")
    legend = (
        (Role.DYNAMIC, N_("What the engine sees")),
        (Role.CONTACT, N_("A contact and its normal")),
    )
    controls = (Dial("speed", N_("Sideways"), -80, 80, 20, 0, "px/s"),)
    handles = (Handle((120, 160), Rect(24, 112, 150, 72), size=(32, 32)),)
    sources = (Body.__init__,)
    lanes = (N_("Free to turn"), N_("Fixed rotation"))
    costumes = {"hero": sprites.HERO, "ledge": sprites.PLATFORM}  # noqa: RUF012
    ghost = sprites.HERO.name
    length = 100

    def set_up(self) -> None:
        self.new_space()
        self.heroes = []
        for lane, upright in enumerate((False, True)):
            self.fix("ledge", sprites.PLATFORM_SHAPE, LEDGE, lane).set_surface(friction=1, bounce=0)
            hero = self.add_hero(lane, (self.settings["speed"], 0), upright=upright)
            hero.set_surface(friction=0.8, bounce=0)
            self.heroes.append(hero)
        self.space.on_contact("hero", "ledge", begin=lambda _contact: self.knock())

    def overlay(self) -> list[Figure]:
        return [
            *self.stage_figures(),
            *(hero.figure() for hero in self.heroes),
            *(DotFigure(hero.position, Role.DYNAMIC) for hero in self.heroes),
            *self.space.contact_figures(),
        ]

    def readouts(self) -> list[Readout]:
        lines = []
        for title, hero, moment in zip(self.lanes, self.heroes, ("133", "∞"), strict=True):
            angle = round(degrees(hero.angle))
            text = _("moment {moment}, turned {angle}°").format(moment=moment, angle=angle)
            result = (_("tipped"), Role.WRONG) if abs(angle) > 5 else (_("upright"), Role.CLEAR)
            lines.append(Readout(_(title), text, *result))
        return lines
