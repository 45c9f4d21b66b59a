from django.urls import path

from characters.exchange import views

urlpatterns = [
    path("characters/upload/", views.upload, name="upload"),
    path("characters/upload/choose/", views.choose_from_pack, name="choose-from-pack"),
    path("characters/<uuid:character_id>/character.json", views.download, name="download"),
    path("campaigns/upload/", views.upload_campaign, name="upload-campaign"),
    path(
        "campaigns/<uuid:campaign_id>/campaign.json",
        views.download_campaign,
        name="download-campaign",
    ),
    path("schema/character.json", views.schema, name="schema"),
]
