from django.urls import include, path

from characters.printing import views as printing
from characters.sheets import portraits, views

_OWN = [
    path("sheet.pdf", printing.pdf_sheet, name="pdf"),
    path("print/", printing.printable_sheet, name="print"),
    path("portrait.jpg", portraits.portrait, name="portrait"),
    path("portrait/", portraits.change_portrait, name="change-portrait"),
    path("share/", views.share, name="share"),
]
_SHARED = [
    path("", views.shared_sheet, name="shared-sheet"),
    path("sheet.pdf", printing.pdf_sheet, name="shared-pdf"),
    path("print/", printing.printable_sheet, name="shared-print"),
    path("portrait.jpg", portraits.portrait, name="shared-portrait"),
]

urlpatterns = [
    path("characters/<uuid:character_id>/", include(_OWN)),
    path("shared/<slug:token>/", include(_SHARED)),
    path("blank/", printing.blanks, name="blanks"),
    path("blank/<slug:game>.pdf", printing.blank_sheet, name="blank"),
    path("printing/<str:ticket>/", printing.progress, name="pdf-progress"),
]
