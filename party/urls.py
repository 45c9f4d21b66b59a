from django.urls import URLPattern, URLResolver, include, path

from party import (
    join_views,
    milestone_views,
    npc_views,
    overview,
    pack,
    roster_views,
    rule_views,
    spreadsheet,
)
from party.campaign_file import views as file_views
from party.journal import session_log, story, wrap_up
from party.journal import views as journal_views
from party.paper import views as paper_views

_CAMPAIGN = [
    path("", overview.overview, name="campaign"),
    path("pack/", pack.pack_page, name="pack"),
    path("pack/download/", pack.download_pack, name="download-pack"),
    path("pack/screen/", paper_views.print_screen, name="print-screen"),
    path("pack/foes/", paper_views.print_foes, name="print-foes"),
    path("pack/runs/<slug:key>/", paper_views.print_run, name="print-run"),
    path("campaign.json", file_views.download_campaign, name="download-campaign"),
    path("milestones/", milestone_views.party_milestones, name="party-milestones"),
    path("journal/", journal_views.journal, name="journal"),
    path("journal/<int:entry_id>/", journal_views.journal_entry, name="journal-entry"),
    path("wrap-up/", wrap_up.wrap_up_page, name="wrap-up"),
    path("log/", session_log.session_log, name="log"),
    path("log/<int:number>/", session_log.session_log, name="session-log"),
    path("npcs/", npc_views.generate_npcs, name="generate-npcs"),
    path("party.csv", spreadsheet.party_csv, name="party-csv"),
    path("characters/new/", roster_views.start_character, name="start-character"),
    path("characters/bring/", roster_views.bring_character, name="bring-character"),
    path("members/<uuid:member_id>/role/", roster_views.set_role, name="set-role"),
    path("members/<uuid:member_id>/remove/", roster_views.remove_member, name="remove-member"),
    path("stand-ins/<uuid:stand_in_id>/", roster_views.change_stand_in, name="stand-in"),
    path("welcome/", roster_views.welcome, name="welcome"),
    path("leave/", roster_views.leave, name="leave"),
    path("delete/", roster_views.delete_campaign, name="delete-campaign"),
    path("rules/house/", rule_views.house_rules, name="house-rules"),
    path("rules/bans/", rule_views.bans, name="bans"),
    path("homebrew/<slug:kind>/", rule_views.homebrew, name="new-homebrew"),
    path("homebrew/<slug:kind>/<slug:slug>/", rule_views.homebrew, name="homebrew"),
    path(
        "homebrew/<slug:kind>/<slug:slug>/withdraw/",
        rule_views.withdraw_homebrew,
        name="withdraw-homebrew",
    ),
]

_CHARACTER: list[URLPattern | URLResolver] = [
    path("story/", story.character_story, name="story"),
    path("take-out/", roster_views.take_out, name="take-out"),
    path("standing/", roster_views.set_standing, name="standing"),
    path("hand-over/", roster_views.hand_over, name="hand-over"),
    path("", include("party.review.urls")),
]

urlpatterns = [
    path("join/<slug:token>/", join_views.join, name="join"),
    path("campaigns/upload/", file_views.upload_campaign, name="upload-campaign"),
    path("campaigns/<uuid:campaign_id>/", include(_CAMPAIGN)),
    path("characters/<uuid:character_id>/", include(_CHARACTER)),
]
