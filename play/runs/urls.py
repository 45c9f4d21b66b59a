"""The addresses under a campaign's `runs/`."""

from django.urls import path

from play.runs import foe_views, part_forms, run_views, scene_views

_SCENE = "<slug:key>/scenes/<slug:scene_id>"
_PART_FORMS = {
    "run-aspect": part_forms.PreparedAspectForm,
    "run-foe": part_forms.PreparedFoeForm,
    "run-host": part_forms.PreparedHostForm,
    "run-handout": part_forms.HandoutForm,
}

urlpatterns = [
    path("", run_views.list_runs, name="runs"),
    path("<slug:key>/", run_views.show_run, name="run"),
    path("<slug:key>/edit/", run_views.edit_run, name="edit-run"),
    path(f"{_SCENE}/", scene_views.show_scene, name="run-scene"),
    path(f"{_SCENE}/edit/", scene_views.edit_scene, name="edit-run-scene"),
    path(f"{_SCENE}/foes/", foe_views.pick_foes, name="run-foes"),
    path(f"{_SCENE}/foes/<slug:part_id>/stats/", foe_views.edit_stat_block, name="run-stat-block"),
    *(
        path(
            f"{_SCENE}/{form.which}/<slug:part_id>/",
            scene_views.edit_part,
            {"form_class": form},
            name=name,
        )
        for name, form in _PART_FORMS.items()
    ),
]
