from django.urls import path

from characters.home import account_views, entrance, views

urlpatterns = [
    path("", views.home, name="home"),
    path("accounts/login/", entrance.log_in, name="account_login"),
    path("accounts/signup/", entrance.sign_up, name="account_signup"),
    path("accounts/", account_views.account, name="account"),
    path("accounts/data.zip", account_views.download_data, name="my-data"),
    path("accounts/delete/", account_views.delete_account, name="delete-account"),
    path("join/<slug:token>/", entrance.join, name="join"),
    path("characters/", views.my_characters, name="characters"),
    path("characters/new/<slug:game>/", views.create, name="create"),
    path("characters/<uuid:character_id>/duplicate/", views.duplicate, name="duplicate"),
    path("characters/<uuid:character_id>/rename/", views.rename, name="rename"),
    path("characters/<uuid:character_id>/delete/", views.delete, name="delete"),
    path("characters/<uuid:character_id>/restore/", views.restore, name="restore"),
    path(
        "characters/<uuid:character_id>/house-rules/",
        views.choose_house_rules,
        name="choose-house-rules",
    ),
]
