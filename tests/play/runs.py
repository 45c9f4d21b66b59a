"""A prepared run, for the tests that need one."""

from rules.engine.runs import PreparedRun

DIGEST = "a" * 64
GUARDS = {"name": "Guards", "count": 3, "skills": {"Firearms": 2, "Reaction": 1}}
DOCK = {
    "title": "The Dock",
    "notes": "Johnson is a vampire",
    "zones": ["Pier", "Crane"],
    "aspects": [{"text": "Thick fog", "zone": "Pier"}],
    "foes": [{"stats": GUARDS, "zone": "Crane"}],
    "hosts": [{"name": "Harbor Net", "rating": 3}],
    "handouts": [{"title": "Map", "picture": DIGEST}],
}
NIGHT_SHIFT = {"title": "Night Shift", "scenes": [DOCK, {"title": "The Getaway"}]}


def add_run(campaign, key):
    """Store the run, whose scenes and their parts have the ids "1", "2" and so on."""
    campaign.handout_pictures.get_or_create(digest=DIGEST, defaults={"jpeg": b"jpeg"})
    data = PreparedRun.model_validate(NIGHT_SHIFT).model_dump(mode="json")
    return campaign.runs.update_or_create(key=key, defaults={"data": data})[0]
