from django.urls import path

from characters.wizard import views

urlpatterns = [
    path("", views.resume, name="build"),
    path("<slug:step>/", views.step_page, name="step"),
]
