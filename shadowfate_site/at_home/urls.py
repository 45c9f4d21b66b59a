from django.urls import path

from shadowfate_site.at_home import backup_views, views

urlpatterns = [
    path("", views.host_page, name="host-page"),
    path("open/<slug:token>/", views.open_host_page, name="host-open"),
    path("phones/", views.set_phones, name="host-phones"),
    path("password-link/", views.password_link, name="host-password-link"),
    path("sample/", views.add_sample, name="host-sample"),
    path("stop/", views.stop, name="host-stop"),
    path("backup/", backup_views.download_backup, name="host-backup"),
    path("restore/", backup_views.restore_backup, name="host-restore"),
]
