from django.urls import path

from campaigns import session_zero, views
from campaigns.discord.views import discord_settings

urlpatterns = [
    path("", views.my_campaigns, name="campaigns"),
    path("<uuid:campaign_id>/start/", session_zero.first_questions, name="first-questions"),
    path("<uuid:campaign_id>/aspects/", session_zero.edit_aspects, name="campaign-aspects"),
    path("<uuid:campaign_id>/people/", views.people, name="people"),
    path("<uuid:campaign_id>/invitation/", views.invitation, name="invitation"),
    path("<uuid:campaign_id>/settings/", views.campaign_settings, name="campaign-settings"),
    path("<uuid:campaign_id>/discord/", discord_settings, name="discord"),
    path("<uuid:campaign_id>/rules/", views.campaign_rules, name="campaign-rules"),
]
