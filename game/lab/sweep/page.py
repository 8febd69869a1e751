"""A sweep as one HTML page that needs no other file."""

import re
from html import unescape
from pathlib import Path

from game.difficulty import PRESETS, preset_or_trial
from game.lab.pages.rendering import render_page
from game.lab.sweep.charts import CampaignChart, CurveChart
from game.lab.sweep.plan import Plan
from game.lab.sweep.search import Sweep
from game.lab.sweep.words import CAVEAT, headline, remarks, why_in_brief
from game.phrases import listed
from game.rules.hints import describe_changes
from game.storage.outputs import Output

PAGE = "report.html"


def as_page(sweep: Sweep) -> str:
    return render_page(
        "sweep/page.html",
        sweep=sweep,
        plan=sweep.plan,
        caveat=CAVEAT,
        preset_names=listed([preset.name for preset in PRESETS]),
        campaign_chart=CampaignChart,
        curve_chart=CurveChart,
        describe_changes=describe_changes,
        headline=headline,
        preset_of=preset_or_trial,
        remarks=remarks,
        why_in_brief=why_in_brief,
    )


def page_output(place: Path, plan: Plan) -> Output:
    """`place` is the page itself if it is named like one, and otherwise its folder."""

    def is_earlier(data: bytes) -> bool:
        named = re.search(r'<meta name="muster-sweep" content="([^"]*)">', data.decode(errors="replace"))
        return named is not None and unescape(named[1]) == plan.id

    is_page = place.suffix.lower() in (".html", ".htm") and not place.is_dir()
    return Output(place if is_page else place / PAGE, f"a sweep's report on {plan.id}", is_earlier)
