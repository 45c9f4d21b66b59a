from django.urls import path

from rules import views

urlpatterns = [
    path("", views.index, name="rules"),
    path("<slug:game>/", views.search, name="rules-search"),
    path("<slug:game>/<slug:kind>/", views.listing, name="rules-kind"),
    path("<slug:game>/<slug:kind>/<slug:slug>/", views.entry, name="rules-entry"),
]
