from django.urls import path

from party.review import history_views, views

urlpatterns = [
    path("review/", views.review, name="review"),
    path("submit/", views.submit, name="submit"),
    path("withdraw/", views.withdraw, name="withdraw"),
    path("decide/", views.decide, name="decide"),
    path("reconsider/", views.reconsider, name="reconsider"),
    path("comments/", views.comment, name="comment"),
    path("gm-notes/", views.gm_notes, name="gm-notes"),
    path("history/", history_views.show_history, name="history"),
    path("compare/", history_views.show_comparison, name="compare"),
    path("revisions/<int:number>/restore/", history_views.restore, name="restore-revision"),
]
