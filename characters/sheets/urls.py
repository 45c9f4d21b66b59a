from django.urls import path

from characters.sheets import views

urlpatterns = [
    path("characters/<uuid:character_id>/", views.web_sheet, name="sheet"),
    path("characters/<uuid:character_id>/sheet.pdf", views.pdf_sheet, name="pdf"),
    path("characters/<uuid:character_id>/print/", views.printable_sheet, name="print"),
    path("characters/<uuid:character_id>/share/", views.share, name="share"),
    path("shared/<slug:token>/", views.web_sheet, name="shared-sheet"),
    path("shared/<slug:token>/sheet.pdf", views.pdf_sheet, name="shared-pdf"),
    path("shared/<slug:token>/print/", views.printable_sheet, name="shared-print"),
]
