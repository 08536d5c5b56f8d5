"""The HTML pages' templates. Every value put into one is escaped."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from game.content.language import spoken, term, tr, trn


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("game.content", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = "{:.0%}".format
    environment.filters["points"] = lambda share: f"{round(share * 100):+}".replace("-", "−")
    environment.filters["short"] = lambda number: f"{round(number, 3):g}"
    environment.globals.update(tr=tr, trn=trn, term=term, spoken=spoken)
    return environment


def render(name: str, **values: object) -> str:
    return _environment().get_template(name).render(**values)
