"""Who is behind a request, and what an account is needed for."""

from django.contrib.auth.decorators import user_passes_test
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest

from accounts.models import User
from common.http import AnyView

AnyUser = User | AnonymousUser


def has_account(user: object) -> bool:
    return isinstance(user, User) and user.has_account


def user_or_404(request: HttpRequest) -> User:
    """Return the user or guest behind a request. Raises `Http404` for an anonymous one."""
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def account_required(view: AnyView) -> AnyView:
    """Require a real account: like `login_required`, but a guest is not enough."""
    return user_passes_test(has_account)(view)


def lock_user(user: User) -> None:
    """Lock a user, so that it cannot be deleted meanwhile. Raises `Http404` if it has been."""
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk"):
        raise Http404
