"""What a browser needs to install the site, and to open sheets without a connection."""

import hashlib
import json
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from rules.engine.fixtures import FIXTURES_DIR
from shadowfate_site.static_files import static_files_version

DARK_GROUND = "#090c11"
ICON_SIZES = (192, 512)
WORKER_SCRIPTS = ("js/offline/worker-store.js", "js/offline/worker.js")


@require_safe
@cache_control(no_cache=True)
def web_app_manifest(request: HttpRequest) -> HttpResponse:
    # The mark stays inside the circle that a phone may crop an icon to, so one file serves both.
    icons = [
        {
            "src": static(f"icons/app-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "id": reverse("home"),
        "name": "ShadowFate",
        "short_name": "ShadowFate",
        "description": "Build, play and print characters for two Fate games.",
        "start_url": reverse("characters"),
        "scope": reverse("home"),
        "display": "standalone",
        "background_color": DARK_GROUND,
        "theme_color": DARK_GROUND,
        "icons": icons,
    }
    return JsonResponse(manifest, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Return the worker's script. A browser installs it afresh whenever its text changes."""
    site = {
        "version": f"{static_files_version()}-{_catalogue_version()}",
        "staticUrl": settings.STATIC_URL,
        "startUrl": reverse("characters"),
        "offlineUrl": reverse("offline"),
    }
    scripts = [static(name) for name in WORKER_SCRIPTS]
    text = f"const SITE = {json.dumps(site)};\nimportScripts(...{json.dumps(scripts)});\n"
    return HttpResponse(text, content_type="text/javascript; charset=utf-8")


@require_safe
@cache_control(no_cache=True)
def offline_page(request: HttpRequest) -> HttpResponse:
    """Render the page without the request, since its copy outlasts a log-out."""
    return HttpResponse(render_to_string("offline.html"))


@cache
def _catalogue_version() -> str:
    """Return a hash of the fixtures, from which the kept rules pages were drawn."""
    digest = hashlib.sha256()
    for path in sorted(FIXTURES_DIR.rglob("*.yaml")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
