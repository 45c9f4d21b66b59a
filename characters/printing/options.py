"""How someone wants their sheets printed."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse

PAPERS = {"a4": "A4", "letter": "Letter"}
DEFAULT_PAPER = "a4"
PAPER_COOKIE = "shadowfate_paper"


@dataclass(frozen=True)
class PrintOptions:
    paper: str = DEFAULT_PAPER
    summary: bool = False
    fillable: bool = False
    reference: bool = False
    clean: bool = False
    """Whether to leave out the marks of play."""
    single_sided: bool = False
    """Whether to leave out the blank pages that start each character of a pack on fresh paper."""

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """Read the options from the query. The paper defaults to this browser's last choice."""
        papers = (request.GET.get("paper"), request.COOKIES.get(PAPER_COOKIE))
        return cls(
            paper=next((paper for paper in papers if paper and paper in PAPERS), DEFAULT_PAPER),
            summary=request.GET.get("layout") == "summary",
            fillable=bool(request.GET.get("fillable")),
            reference=bool(request.GET.get("reference")),
            clean=bool(request.GET.get("clean")),
            single_sided=bool(request.GET.get("single_sided")),
        )

    @property
    def query(self) -> str:
        """The query string that `of` reads back."""
        parameters = {
            "paper": self.paper,
            "layout": "summary" if self.summary else "",
            "fillable": int(self.fillable),
            "reference": int(self.reference),
            "clean": int(self.clean),
            "single_sided": int(self.single_sided),
        }
        return urlencode({name: value for name, value in parameters.items() if value})


def remember_paper(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if (paper := request.GET.get("paper", "")) in PAPERS:
        response.set_cookie(PAPER_COOKIE, paper, settings.SESSION_COOKIE_AGE, samesite="Lax")
    return response
