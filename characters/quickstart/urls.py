from django.urls import include, path

from characters.quickstart import finish_views, gallery_views, surprise_views

_READY_MADE = [
    path("", gallery_views.web_sheet, name="ready-made-sheet"),
    path("sheet.pdf", gallery_views.pdf, name="ready-made-pdf"),
    path("print/", gallery_views.printable, name="ready-made-print"),
    path("copy/", gallery_views.copy, name="ready-made-copy"),
]

_SURPRISE = [
    path("", surprise_views.web_sheet, name="surprise-sheet"),
    path("<slug:packed>/sheet.pdf", surprise_views.pdf, name="surprise-pdf"),
    path("<slug:packed>/print/", surprise_views.printable, name="surprise-print"),
    path("<slug:packed>/keep/", surprise_views.keep, name="surprise-keep"),
]

urlpatterns = [
    path("ready-made/", gallery_views.gallery, name="ready-made"),
    path("ready-made/<slug:game>/<slug:slug>/", include(_READY_MADE)),
    path("surprise/", surprise_views.choose, name="surprise"),
    path("surprise/<slug:game>/", include(_SURPRISE)),
    path("characters/<uuid:character_id>/finish/", finish_views.finish, name="finish"),
]
