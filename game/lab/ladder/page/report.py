"""A ladder as one HTML page that needs no other file."""

from game.bots import SUMMARIES
from game.difficulty import effect_label, preset_or_trial
from game.lab.ladder.against.answer import answer_of, in_words, judgement, points
from game.lab.ladder.findings import CAVEAT, findings
from game.lab.ladder.page.battlefield import Battlefield
from game.lab.ladder.page.preset_charts import measure_chart, win_rate_chart
from game.lab.ladder.page.strength_chart import strength_chart
from game.lab.ladder.replay_links import replay_link
from game.lab.ladder.standings import DELIVERY, MEASURES, Ladder, shown
from game.lab.ladder.why.inquest import Inquest
from game.lab.ladder.why.omissions import never_happened
from game.lab.pages.rendering import render_page
from game.rules.hints import describe_changes

_HELPERS = (
    Inquest,
    describe_changes,
    effect_label,
    findings,
    in_words,
    judgement,
    measure_chart,
    never_happened,
    points,
    preset_or_trial,
    replay_link,
    shown,
    strength_chart,
    win_rate_chart,
)


def as_page(ladder: Ladder) -> str:
    played = {result.bout.launch.scenario for result in ladder.results if result.measures}
    return render_page(
        "ladder/page.html",
        ladder=ladder,
        answer=answer_of(ladder),
        fields={each: Battlefield.of(ladder, each) for each in ladder.scenarios if each.reference in played},
        caveat=CAVEAT,
        summaries=SUMMARIES,
        measures=MEASURES,
        delivery=DELIVERY,
        **{helper.__name__: helper for helper in _HELPERS},
    )
